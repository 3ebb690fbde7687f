:- module(trawl_reader_messages, []).
:- use_module('../messages', [clock_time/2]).
:- use_module('../secrets', [url_without_userinfo/2, text_without_secrets/2]).

/** <module> What trawl says about subscriptions and polls
*/

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:message(trawl(repaired(Text))) -->
    [ '~w'-[Text] ].
prolog:message(trawl(left_out(Where, Why))) -->
    place(Where), [ ' is left out: ' ], reason(Why).

place(line(Number))  --> [ 'line ~d'-[Number] ].
place(outline(''))   --> !, [ 'an outline' ].
place(outline(Name)) --> [ 'the outline ' ], quoted(Name).

reason(no_source(Text)) -->
    quoted(Text), [ ' is neither an http(s) URL nor a file that exists' ].
reason(not_web(Text)) -->
    quoted(Text), [ ' is not an http(s) URL' ].
reason(two_urls) -->
    [ 'it holds two URLs; give each a line of its own' ].
reason(url_not_first) -->
    [ 'the URL must come first, and any name after it' ].

% Secrets go first: once the text is cut short, they cannot be recognised.
quoted(Text) -->
    { url_without_userinfo(Text, Line), text_without_secrets(Line, Safe) },
    (   { sub_atom(Safe, 0, 80, More, Start), More > 0 }
    ->  [ '"~w..."'-[Start] ]
    ;   [ '"~w"'-[Safe] ]
    ).

prolog:error_message(not_a_list(What)) -->
    [ 'not a list of feeds, but ' ], not_a_list(What).
prolog:error_message(not_editable) -->
    [ 'only a list in plain text can be changed; import this one into \c
       a feeds.txt' ].
prolog:error_message(no_address) -->
    [ 'not the address of a feed' ].
prolog:error_message(not_listed(feed, Text)) -->
    [ 'no feed has "~w" in its name, title or URL'-[Text] ].
prolog:error_message(not_listed(folder, Text)) -->
    [ 'no feed is in a folder "~w"'-[Text] ].
prolog:error_message(no_item(Number)) -->
    [ 'no item has the number ~w'-[Number] ].
prolog:error_message(not_an_episode) -->
    [ 'not saved, as the server sent a web page in place of the episode' ].
prolog:error_message(not_asked(Reason)) -->
    [ 'not asked, as its server ' ], refusal(Reason).

not_a_list(markup) -->
    [ 'XML or HTML that is not OPML' ].
not_a_list(rich_text) -->
    [ 'rich text; save it as plain text' ].
not_a_list(binary) -->
    [ 'binary data, or UTF-16 with no byte order mark; save it as UTF-8' ].

refusal(gone(Since)) -->
    { clock_time(Since, Text) },
    [ 'said on ~s that it is gone (HTTP 410)'-[Text] ].
refusal(wait(Until)) -->
    { clock_time(Until, Text) },
    [ 'wants no request before ~s (Retry-After)'-[Text] ].

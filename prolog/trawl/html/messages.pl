:- module(trawl_html_messages, []).

/** <module> What the HTML readers say
*/

:- multifile prolog:message//1.

prolog:message(trawl(invalid_links(Count, First))) -->
    left_out(Count),
    excerpt(First).

left_out(1) -->
    !,
    [ 'left out a link that is not a valid URL: ' ].
left_out(Count) -->
    [ 'left out ~D links that are not valid URLs, the first being '-[Count] ].

excerpt(Text) -->
    (   { sub_string(Text, 0, 100, _, Start) }
    ->  [ '~w...'-[Start] ]
    ;   [ '~w'-[Text] ]
    ).

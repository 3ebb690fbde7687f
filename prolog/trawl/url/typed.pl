:- module(trawl_url_typed,
          [ typed_source/2,             % +Text, -Source
            typed_url/2,                % +Text, -URL
            completed_url/2,            % +Text, -URL
            web_url/2,                  % +Text, -URL
            is_file/1                   % +Text
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module(parts, [url_part/3]).

/** <module> URLs as people type them
*/

%!  typed_source(+Text:text, -Source:source) is det.
%
%   Source is the file or the URL that a person means by Text.

typed_source(Text, Source) :-
    (   \+ is_file(Text),
        typed_url(Text, URL)
    ->  Source = URL
    ;   Source = Text
    ).

%!  is_file(+Text:text) is semidet.
%
%   Text need not be a name that a file could have.

is_file(Text) :-
    catch(( access_file(Text, exist), \+ exists_directory(Text) ),
          error(_, _),
          fail).

%!  typed_url(+Text:text, -URL:atom) is semidet.
%
%   As completed_url/2, unless Text is more likely a word, a mail address or
%   the name of a file.

typed_url(Text, URL) :-
    (   web_url(Text, Web)
    ->  URL = Web
    ;   completed_url(Text, URL),
        \+ mail_address(Text),
        url_part(host, URL, Host),
        likely_host(Host, Text)
    ).

mail_address(Text) :-
    sub_atom(Text, _, _, _, @),
    \+ sub_atom(Text, _, _, _, /).

likely_host(Host, Text) :-
    is_local(Host),
    !,
    sub_atom_icasechk(Text, _, Host).   % or else "1" would be 0.0.0.1
likely_host(Host, _) :-
    file_name_extension(Name, Ending, Host),
    Name \== '', Ending \== '',
    \+ file_ending(Ending).

% No top-level domain has one of these names.
file_ending(Ending) :-
    memberchk(Ending, [ atom, gz, htm, html, json, opml, rdf, rss, svg, txt,
                        warc, xhtml, xml
                      ]).

%!  completed_url(+Text:text, -URL:atom) is semidet.
%
%   URL is the http(s) URL that Text means, where Text may lack its scheme,
%   as `example.org/feed` does. That is https, but for an address, `localhost`
%   or an unusual port, which seldom have a certificate.

completed_url(Text, URL) :-
    web_url(Text, Web),
    !,
    URL = Web.
completed_url(Text, URL) :-
    \+ sub_atom(Text, _, _, _, ':/'),
    \+ ( member(Start, [/, '.']), sub_atom(Text, 0, _, _, Start) ),
    with_scheme('http://', Text, Plain),
    (   (   url_part(host, Plain, Host), is_local(Host)
        ;   url_part(port, Plain, Port), \+ memberchk(Port, [80, 443])
        )
    ->  URL = Plain
    ;   with_scheme('https://', Text, URL)
    ).

with_scheme(Scheme, Text, URL) :-
    atom_concat(Scheme, Text, Written),
    url_resolve(Written, '', URL).

is_local(localhost).
is_local(Host) :- sub_atom(Host, 0, _, _, '[').
is_local(Host) :- split_string(Host, ".", "0123456789", ["", "", "", ""]).

%!  web_url(+Text:text, -URL:atom) is semidet.
%
%   Text is an http(s) URL, or a "subscribe" link that wraps one, such as
%   `feed://example.org/rss`.

web_url(Text, URL) :-
    url_resolve(Text, '', Resolved),
    url_part(scheme, Resolved, Scheme),
    web_url(Scheme, Resolved, URL).

web_url(Scheme, URL, URL) :-
    memberchk(Scheme, [http, https]),
    !.
web_url(Scheme, Wrapped, URL) :-
    memberchk(Scheme, [feed, rss, pcast, itpc, podcast]),
    member(Separator-Instead, ['://'-'', ':'-'', '://'-'http://']),
    atom_concat(Scheme, Separator, Prefix),
    atom_concat(Prefix, Rest, Wrapped),
    atom_concat(Instead, Rest, Bare),
    web_url(Bare, URL),
    !.

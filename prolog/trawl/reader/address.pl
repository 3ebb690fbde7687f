:- module(trawl_reader_address,
          [ typed_source/2,             % +Text, -Source
            typed_url/2,                % +Text, -URL
            web_url/2,                  % +Text, -URL
            is_file/1,                  % +Text
            file_url/2,                 % +Path, -URL
            source_url/2,               % +Source, -URL
            source_address/2,           % +Source, -Address
            schemeless/2                % +Text, -Rest
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(uri), [uri_file_name/2]).
:- use_module('../source/place', [source_place/2, source_name/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../url/parts', [url_part/3, url_without_password/2]).

/** <module> The addresses of feeds, as people write them and as they are kept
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
%   URL is the http(s) URL that a person means by Text, which may lack its
%   scheme: `example.org/feed`.

typed_url(Text, URL) :-
    (   web_url(Text, Web)
    ->  URL = Web
    ;   \+ sub_atom(Text, _, _, _, ':/'),
        \+ sub_atom(Text, 0, _, _, /),
        atom_concat('http://', Text, Written),
        url_resolve(Written, '', Plain),
        \+ mail_address(Text),
        url_part(host, Plain, Host)
    ->  likely_url(Plain, Host, Text, URL)
    ).

mail_address(Text) :-
    sub_atom(Text, _, _, _, @),
    \+ sub_atom(Text, _, _, _, /).

likely_url(Plain, Host, Text, URL) :-
    is_local(Host),
    !,
    sub_atom_icasechk(Text, _, Host),   % or else "1" would be 0.0.0.1
    URL = Plain.
likely_url(Plain, Host, Text, URL) :-
    file_name_extension(Name, Ending, Host),
    Name \== '', Ending \== '',
    \+ file_ending(Ending),
    (   url_part(port, Plain, Port),
        \+ memberchk(Port, [80, 443])
    ->  URL = Plain
    ;   atom_concat('https://', Text, Written),
        url_resolve(Written, '', URL)
    ).

% Such a host seldom has a certificate.
is_local(localhost).
is_local(Host) :- sub_atom(Host, 0, _, _, '[').
is_local(Host) :- split_string(Host, ".", "0123456789", ["", "", "", ""]).

% No top-level domain has one of these names.
file_ending(Ending) :-
    memberchk(Ending, [xml, rss, rdf, atom, json, opml, txt, html, gz]).

%!  web_url(+Text:text, -URL:atom) is semidet.
%
%   Text is an http(s) URL, perhaps in the dress of a "subscribe" link.

web_url(Text, URL) :-
    url_resolve(Text, '', Resolved),
    url_part(scheme, Resolved, Scheme),
    web_url(Scheme, Resolved, URL).

web_url(Scheme, URL, URL) :-
    memberchk(Scheme, [http, https]),
    !.
web_url(Scheme, Dressed, URL) :-
    memberchk(Scheme, [feed, rss, pcast, itpc, podcast]),
    member(Joint-Instead, ['://'-'', ':'-'', '://'-'http://']),
    atom_concat(Scheme, Joint, Dress),
    atom_concat(Dress, Rest, Dressed),
    atom_concat(Instead, Rest, Bare),
    web_url(Bare, URL),
    !.

%!  file_url(+Path:text, -URL:atom) is det.

file_url(Path, URL) :-
    absolute_file_name(Path, Absolute),
    uri_file_name(URL, Absolute).

%!  source_url(+Source:source, -URL:atom) is det.
%
%   @error no_address if Source is neither a sound URL nor a file name.

source_url(Source, URL) :-
    source_place(Source, Place),
    (   place_url(Place, Found)
    ->  URL = Found
    ;   source_name(Source, Name),
        throw(error(no_address, source(Name)))
    ).

place_url(url(Written), URL) :- url_resolve(Written, '', URL).
place_url(file(Path), URL)   :- file_url(Path, URL).

%!  source_address(+Source:source, -Address:atom) is semidet.
%
%   Address is the one name under which Source is remembered: its URL, less
%   any password. A stream or a string has none.

source_address(Source, Address) :-
    catch(source_url(Source, URL), error(_, _), fail),
    url_without_password(URL, Address).

%!  schemeless(+Text:text, -Rest:atom) is det.
%
%   Rest is the same whether Text starts with `http:` or `https:`.

schemeless(Text, Rest) :-
    (   ( atom_concat('https:', Bare, Text) ; atom_concat('http:', Bare, Text) )
    ->  Rest = Bare
    ;   atom_string(Whole, Text),
        Rest = Whole
    ).

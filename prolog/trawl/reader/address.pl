:- module(trawl_reader_address,
          [ file_url/2,                 % +Path, -URL
            source_url/2,               % +Source, -URL
            feed_key/2,                 % +Feed, -Key
            source_key/2,               % +Source, -Key
            address_key/2,              % +Address, -Key
            source_address/2            % +Source, -Address
          ]).
:- use_module(library(uri), [uri_file_name/2]).
:- use_module('../source/place', [source_place/2, source_name/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../secrets', [url_without_secret/2, url_without_userinfo/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(evidence, [digest/2]).

/** <module> The addresses of feeds, as they are kept
*/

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
%   Address is the URL of Source, less any secret. A stream or a string has
%   none.

source_address(Source, Address) :-
    catch(source_url(Source, URL), error(_, _), fail),
    url_without_secret(URL, Address).

%!  feed_key(+Feed:dict, -Key:pair) is det.
%
%   A feed that came from a stream is known by what it says of itself.

feed_key(Feed, Key) :-
    (   Feed.url == ''
    ->  format(atom(Address), '<~w> ~w', [Feed.link, Feed.title])
    ;   Address = Feed.url
    ),
    address_key(Address, Key).

%!  source_key(+Source:source, -Key:pair) is semidet.
%!  address_key(+Address:atom, -Key:pair) is det.
%
%   Key is URL-Account, by which the state file knows a feed. A user name may
%   be a secret token, so Account is only a short digest of it, or 0.

source_key(Source, Key) :-
    catch(source_url(Source, URL), error(_, _), fail),
    address_key(URL, Key).

address_key(Address, URL-Account) :-
    (   url_part(user, Address, User),
        User \== ''
    ->  digest([User], Digest),
        Account is Digest mod 0xFFFFFF + 1,
        url_without_userinfo(Address, URL)
    ;   url_part(password, Address, _)
    ->  Account = 0,
        url_without_userinfo(Address, URL)
    ;   URL-Account = Address-0
    ).

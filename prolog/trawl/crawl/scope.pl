:- module(trawl_crawl_scope,
          [ scope_open/2,               % +Kind, -Scope
            scope_close/1,              % +Scope
            scope_add/2,                % +Scope, +URL
            in_scope/2,                 % +Scope, +URL
            url_site/2                  % +URL, -Site
          ]).
:- use_module(library(lists), [last/2]).
:- use_module('../url/parts', [url_part/3]).

/** <module> The part of the web that a crawl stays in

A scope is made of the regions around some URLs: the seeds, and those that
they redirect to.
*/

%!  scope_open(+Kind:oneof([host,domain,prefix,any]), -Scope:scope) is det.
%!  scope_close(+Scope:scope) is det.

scope_open(Kind, scope(Kind, Regions)) :-
    trie_new(Regions).

scope_close(scope(_, Regions)) :-
    trie_destroy(Regions).

%!  scope_add(+Scope:scope, +URL:atom) is det.
%
%   Add the region around URL.

scope_add(scope(Kind, Regions), URL) :-
    region(Kind, URL, Region),
    (   Kind == prefix
    ->  url_folder(URL, Folder),
        trie_update(Regions, Region-Folder, true)
    ;   trie_update(Regions, Region, true)
    ).

%!  in_scope(+Scope:scope, +URL:atom) is semidet.

in_scope(scope(Kind, Regions), URL) :-
    region(Kind, URL, Region),
    (   Kind == prefix
    ->  url_part(path, URL, Path),
        atom_concat(Path, /, Closed),
        once(( trie_gen(Regions, Region-Folder, _),
               sub_atom(Closed, 0, _, _, Folder)
             ))
    ;   trie_lookup(Regions, Region, _)
    ).

region(host,   URL, Site)   :- url_site(URL, Site).
region(prefix, URL, Site)   :- url_site(URL, Site).
region(domain, URL, Domain) :- url_part(domain, URL, Domain).
region(any,    _,   web).

%   /docs/, /docs and /docs/index.html all stand for the folder /docs/.

url_folder(URL, Folder) :-
    url_part(path, URL, Path),
    atomic_list_concat(Segments, /, Path),
    last(Segments, Last),
    (   ( Last == '' ; sub_atom(Last, _, _, _, '.') )
    ->  atom_concat(Folder, Last, Path)
    ;   atom_concat(Path, /, Folder)
    ).

%!  url_site(+URL:atom, -Site:atom) is semidet.
%
%   Site is what a crawl calls a host: the name, and any port that is not the
%   default. It is the same for http and https.

url_site(URL, Site) :-
    url_part(origin, URL, Origin),
    ( sub_atom(Origin, 0, _, _, https) -> Start = 8 ; Start = 7 ),
    sub_atom(Origin, Start, _, 0, Site).

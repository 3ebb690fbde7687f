:- module(trawl_reader_find,
          [ find_feed/3                 % +Source, -Found, +Options
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module('../feed/discover', [discovery_input/4, posts_first/2]).
:- use_module('../feed/read', [input_feed/4]).
:- use_module('../feed/scraped', [scraped_feed/3]).
:- use_module('../options', [without_options/3]).
:- use_module('../source/place', [source_place/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(address, [source_url/2]).

/** <module> From the address of a site to that of its feed
*/

% Where the common publishing tools put a feed that no page need name.
usual_place(feed).
usual_place('feed.xml').
usual_place('rss.xml').
usual_place('atom.xml').
usual_place('index.xml').

%!  find_feed(+Source:source, -Found:dict, +Options:list) is det.
%
%   Found has the `url` and `title` of Source if it is a feed, or a page in
%   which page_item/2 finds items, or else of the first feed of that page that
%   can be read; and the `others` that it names.

find_feed(Source, found{url: URL, title: Title, others: Others}, Options) :-
    discovery_input(Source, Input, InHeaders, Options),
    catch(feed_title(Source, Input, Title, Options), error(Formal, Context),
          true),
    (   var(Formal)
    ->  source_url(Source, URL),
        Others = []
    ;   names_feeds(Formal, InPage),
        append(InPage, InHeaders, Both),
        posts_first(Both, Named),
        source_place(Source, url(Page)),
        without_options([rules], Options, Plain),
        candidate(Input, Named, Feed),
        catch(feed_title(Feed, Feed, Title, [via(Page)|Plain]), error(_, _),
              fail)
    ->  with_login(Page, Feed, URL),
        exclude(==(Feed), Named, Others)
    ;   throw(error(Formal, Context))
    ).

names_feeds(not_a_feed(_, Feeds), Feeds).
names_feeds(no_page_items(_, Feeds), Feeds).

feed_title(Source, Input, Title, Options) :-
    input_feed(Source, Input, Read, [fields([])|Options]),
    scraped_feed(Read, Feed, Options),
    Title = Feed.title.

candidate(_, Named, URL) :-
    member(URL, Named).
candidate(Response, [], URL) :-
    url_part(origin, Response.url, Origin),
    url_part(path, Response.url, Path),
    findall(Folder, folder(Path, Folder), Found),
    list_to_set(Found, Folders),
    member(Folder, Folders),
    usual_place(Name),
    atomic_list_concat([Origin, Folder, Name], URL).

% The page taken for a folder, the folder that it is in, and the top one.
folder(Path, Folder) :-
    file_name_extension(_, '', Path),
    ( sub_atom(Path, _, _, 0, /) -> Slash = '' ; Slash = (/) ),
    atom_concat(Path, Slash, Folder).
folder(Path, Folder) :-
    file_directory_name(Path, Parent),
    ( Parent == (/) -> Folder = Parent ; atom_concat(Parent, /, Folder) ).
folder(_, /).

% A feed of the same origin will want the login that the page was given.
with_login(Page, Feed, URL) :-
    (   url_part(origin, Page, Origin),
        url_part(origin, Feed, Origin),
        url_part(target, Feed, Target),
        url_resolve(/, Page, Root),
        atom_concat(Site, /, Root)
    ->  atom_concat(Site, Target, URL)
    ;   URL = Feed
    ).

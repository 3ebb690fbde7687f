:- module(trawl_reader_find,
          [ find_feed/4                 % +Source, -URL, -Title, +Options
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../feed/read', [source_feed/3]).
:- use_module('../source/place', [source_place/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(address, [source_url/2]).

/** <module> From the address of a site to that of its feed
*/

% Where the common publishing tools put a feed that no page need name.
usual_place('/feed').
usual_place('/feed.xml').
usual_place('/rss.xml').
usual_place('/atom.xml').
usual_place('/index.xml').

%!  find_feed(+Source:source, -URL:atom, -Title:string, +Options:list) is det.
%
%   URL is that of Source if it is a feed, or else of the first feed that it
%   names and that can be read. The front page of a site need name none.

find_feed(Source, URL, Title, Options) :-
    source_place(Source, Place),
    catch(( feed_title(Source, Title, Options),
            source_url(Source, URL)
          ),
          error(not_a_feed(What, Named), Context),
          (   Place = url(Page),
              candidate(Page, Named, Candidate),
              catch(feed_title(Candidate, Title, [via(Page)|Options]),
                    error(_, _), fail)
          ->  with_login(Page, Candidate, URL)
          ;   throw(error(not_a_feed(What, Named), Context))
          )).

feed_title(Source, Title, Options) :-
    source_feed(Source, Feed, [fields([])|Options]),
    Title = Feed.title.

candidate(_, Named, URL) :-
    member(URL, Named).
candidate(Page, [], URL) :-
    url_part(target, Page, /),
    url_part(origin, Page, Origin),
    usual_place(Path),
    atom_concat(Origin, Path, URL).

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

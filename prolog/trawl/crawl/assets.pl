:- module(trawl_crawl_assets,
          [ wanted_asset/2,             % +Page, +Link
            checks_links/1,             % +Crawl
            wanted_status/2,            % +Page, +Link
            may_check/2                 % +Crawl, +URL
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../url/parts', [url_extension/2]).
:- use_module(extensions, [binary_file/1]).
:- use_module(scope, [in_scope/2]).
:- use_module(user_rules, [has_rule/2, user_checks/2]).
:- set_prolog_flag(optimise, true).

/** <module> What a crawl asks for besides pages

An asset is a part of a page, such as an image, and is fetched as a page is.
Of a link that is checked, only the status is read.
*/

%!  wanted_asset(+Page:dict, +Link:link) is semidet.
%
%   To check all links, a crawl has to read the style sheets that hold some.

wanted_asset(Page, Link) :-
    get_dict(crawl, Page, Crawl),
    (   get_dict(assets, Crawl, true), asset(Link)
    ;   get_dict(check_links, Crawl, true), style_sheet(Link)
    ),
    !.

asset(link(_, Tag, _, _)) :-
    memberchk(Tag, [img, image, input, source, video, audio, track, script,
                    style, embed, object]).
asset(link(_, link, Rel, _)) :-
    member(Word, Rel),
    (   memberchk(Word, [stylesheet, preload, modulepreload, manifest])
    ;   sub_atom(Word, _, _, _, icon)
    ).
asset(link(URL, link, _, _)) :-         % a file, and not another page
    (   binary_file(URL)
    ;   url_extension(URL, Extension),
        memberchk(Extension, [xml, rss, atom, json])
    ).

style_sheet(link(_, link, Rel, _)) :-
    memberchk(stylesheet, Rel).
style_sheet(link(_, style, [import], _)).
style_sheet(link(URL, _, _, _)) :-
    url_extension(URL, css).

%!  checks_links(+Crawl:dict) is semidet.

checks_links(Crawl) :-
    ( get_dict(check_links, Crawl, true) -> true ; has_rule(Crawl, check) ).

%!  wanted_status(+Page:dict, +Link:link) is semidet.
%
%   Link, which is not followed, is to be checked.

wanted_status(Page, Link) :-
    get_dict(crawl, Page, Crawl),
    Link = link(URL, _, _, _),
    may_check(Crawl, URL),
    (   get_dict(check_links, Crawl, true),
        \+ only_mentions(Page, Link)
    ->  true
    ;   user_checks(Page, Link)
    ).

% No browser would ask for these.
only_mentions(Page, _) :-
    Page.type == 'text/plain',
    Page.status < 300.
only_mentions(_, link(_, link, Rel, _)) :-
    member(Word, [preconnect, 'dns-prefetch', pingback, profile]),
    memberchk(Word, Rel).

%!  may_check(+Crawl:dict, +URL:atom) is semidet.

may_check(Crawl, URL) :-
    ( get_dict(offsite, Crawl, true) -> true ; in_scope(Crawl.scope, URL) ).

:- use_module(library(plunit)).
:- use_module(library(trawl/html)).
:- use_module(library(trawl/url)).
:- use_module(support(paths)).

%   The sample site, and real pages where there are some beside the project.

page(File) :-
    member(Place, ['examples/site', '../shared/corpus/pages']),
    project_file(Place, Folder),
    exists_directory(Folder),
    directory_member(Folder, File, [extensions([html]), recursive(true)]).

address('https://site.test/dir/page.html').

href(DOM, Tag, Href) :-
    member(element(Name, Attributes, Children), DOM),
    (   Name == Tag,
        once(( memberchk(href=Href, Attributes)
             ; memberchk('xlink:href'=Href, Attributes)
             ))
    ;   href(Children, Tag, Href)
    ).

base(DOM, Base) :-
    address(Address),
    (   href(DOM, base, Href)
    ->  url_resolve(Href, Address, Base)
    ;   Base = Address
    ).

tree_anchors(File, URLs) :-
    html_read(File, DOM, [warnings(_)]),
    base(DOM, Base),
    findall(URL, ( href(DOM, a, Href), url_resolve(Href, Base, URL) ), All),
    sort(All, URLs).

scraped_anchors(File, URLs) :-
    address(Address),
    html_links(File, Links, [base_url(Address), warnings(_)]),
    findall(URL, member(link(URL, a, _, _), Links), All),
    sort(All, URLs).

:- begin_tests(html_pages).

test(scraper_and_tree_agree, [forall(page(File)), Scraped == InTree]) :-
    scraped_anchors(File, Scraped),
    tree_anchors(File, InTree).

:- end_tests(html_pages).

:- module(trawl_article_assemble,
          [ dom_article/3               % +DOM, +URL, -Article
          ]).
:- use_module('../dom/elements', [base_url/3]).
:- use_module('../html', [html_read/3]).
:- use_module('../url/parts', [url_part/3, http_url/3]).
:- use_module(authors, [authors/2]).
:- use_module(body, [page_body/2]).
:- use_module(box, [page_box/2]).
:- use_module(content, [boxes_content/4]).
:- use_module(declared, [declarations/2, declared_body/2]).
:- use_module(details, [detail/3]).
:- use_module(edges, [article_boxes/2]).
:- use_module(published, [published/2]).
:- use_module(title, [declared_titles/2, headline/2, site_names/2, title/2]).

/** <module> From a tree to an article
*/

%!  dom_article(+DOM:list, +URL:atom, -Article:dict) is det.
%
%   DOM is a whole page, which came from URL, or '' if that is not known.

dom_article(DOM, URL, Article) :-
    dom_page(DOM, URL, Page),
    title(Page, Title),
    authors(Page, Authors),
    published(Page, Published),
    detail(language, Page, Language),
    detail(image, Page, Image),
    detail(description, Page, Description),
    boxes(Page, Boxes),
    boxes_content(Boxes, Page, Content, Text),
    Article = article{url: Page.url, title: Title, authors: Authors,
                      published: Published, language: Language, image: Image,
                      description: Description, content: Content, text: Text}.

% A page that a script fills in may have its text in its metadata.
boxes(Page, Boxes) :-
    (   Page.body \== none
    ->  article_boxes(Page, Boxes)
    ;   declared_body(Page, HTML)
    ->  html_read(string(HTML), [Root],
                  [cdata(string), attribute_value(string), warnings(_)]),
        page_box(Root, Box),
        Boxes = [Box]
    ;   Boxes = []
    ).

%   Page is what the other modules work from. `root`, `headline` and `body`
%   are boxes; the last two may be `none`. Each step fills in one more key.

dom_page(DOM, Given, Page) :-
    declarations(DOM, Declared),
    address(Given, Declared, URL),
    ( url_part(domain, URL, Domain) -> true ; Domain = '' ),
    base_url(DOM, URL, Base),
    DOM = [Root],
    page_box(Root, Box),
    Page = page{url: URL, domain: Domain, base: Base, declared: Declared,
                root: Box, sites: Sites, titles: Titles, headline: Headline,
                body: Body},
    site_names(Page, Sites),
    declared_titles(Page, Titles),
    headline(Page, Headline),
    page_body(Page, Body).

% A saved page may say where it came from.
address(Given, Declared, URL) :-
    (   \+ http_url(Given, '', _),
        detail(url, page{declared: Declared, base: ''}, Canonical),
        Canonical \== ''
    ->  URL = Canonical
    ;   URL = Given
    ).

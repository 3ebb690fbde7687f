:- module(trawl_article,
          [ article_read/3,             % +Source, -Article, +Options
            page_article/2              % +Page, -Article
          ]).
:- use_module(library(error), [type_error/2]).
:- use_module(html, [html_read/3]).
:- use_module(html/charset, [html_declared/2]).
:- use_module(messages, [naming_source/2]).
:- use_module(options, []).
:- use_module(page/reading, [page_format/2]).
:- use_module(source, [refuse_options/4, source_document/4]).
:- use_module(article/assemble, [dom_article/3]).

/** <module> The main text of a page

article/evidence.pl is the place to start reading.
*/

:- takes_options(article_read/3, [source, document, request, reply]).

%!  article_read(+Source:source, -Article:dict, +Options:list) is det.
%
%   Article is what the page at Source is for, without its menus, adverts
%   and readers' comments:
%
%       article{url, title, authors, published, language, image,
%               description, content, text}
%
%   `content` is safe HTML and `text` is plain. Both are "" if the page has
%   no article, or is not HTML. Source and Options are as for html_read/3.

article_read(Source, Article, Options) :-
    refuse_options(Source, article_read/3, [parallel, html:fragment, terms],
                   Options),
    source_document(Source, html_declared, Document, Options),
    (   is_html(Document)
    ->  Readable = Document
    ;   put_dict(_{utf8: "", warnings: []}, Document, Readable)
    ),
    html_read(Readable, DOM, [cdata(string), attribute_value(string)|Options]),
    naming_source(Document.name, dom_article(DOM, Document.url, Found)),
    Article = Found.

% A file has no type, so its first bytes have to tell.
is_html(Document) :-
    page_format(Document.type, Format),
    memberchk(Format, [html, text]),
    UTF8 = Document.utf8,
    ( sub_string(UTF8, 0, 1024, _, Start) -> true ; Start = UTF8 ),
    \+ sub_string(Start, 0, _, _, "%PDF-"),
    (   sub_string(Start, _, _, _, "\0\")
    ->  sub_atom_icasechk(Start, _, '<html')
    ;   true
    ).

%!  page_article(+Page:dict, -Article:dict) is det.
%
%   As article_read/3, for a page of a crawl or a response.

page_article(Page, Article) :-
    (   is_dict(Page, Tag),
        ( Tag == page ; Tag == response )
    ->  article_read(Page, Article, [max_size(inf), warnings(_)])
    ;   type_error(page, Page)
    ).

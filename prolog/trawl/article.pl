:- module(trawl_article,
          [ article_read/3,             % +Source, -Article, +Options
            page_article/2              % +Page, -Article
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(html, [html_read/3]).
:- use_module(html/charset, [html_declared/2]).
:- use_module(options, [refuse_options/3]).
:- use_module(source, [source_document/4]).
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
%   no article. Source and Options are as for html_read/3.

article_read(Source, Article, Options) :-
    refuse_options(article_read/3, [parallel, html:fragment], Options),
    source_document(Source, html_declared, Document, Options),
    html_read(Document, DOM, [cdata(string), attribute_value(string)|Options]),
    dom_article(DOM, Document.url, Article).

%!  page_article(+Page:dict, -Article:dict) is det.
%
%   As article_read/3, for a page of a crawl or a response.

page_article(Page, Article) :-
    must_be(dict, Page),
    article_read(Page, Article, [warnings(_)]).

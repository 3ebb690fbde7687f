:- module(trawl_page,
          [ page_body/2,                % +Page, -Text
            page_dom/2                  % +Page, -DOM
          ]).
:- use_module(library(error), [type_error/2]).
:- use_module(bytes, [utf8_string/2]).
:- use_module(html, [html_read/3]).
:- use_module(messages, [deliver_warnings/3]).
:- use_module(page/reading, [page_format/2, declared_encoding/3]).
:- use_module(source, [source_content/3, source_document/4]).
:- use_module(xml, [xml_read/3]).

/** <module> What is in a page

A page is what crawl/3 gives. These also take a response of url_fetch/4.
*/

%!  page_body(+Page:dict, -Text:string) is det.
%
%   Text is the body of Page, decoded. It is "" for a body that was not read,
%   as it is not text or its link was only checked.

page_body(Page, Text) :-
    page_document(Page, Document),
    deliver_warnings(Document.name, Document.warnings, []),
    utf8_string(Document.utf8, Text).

%!  page_dom(+Page:dict, -DOM:list) is det.
%
%   DOM is the tree of Page: by xml_read/3, with repairs, for XML, and by
%   html_read/3 for anything else.

page_dom(Page, DOM) :-
    page_document(Page, Document),
    (   page_format(Document.type, xml),
        Document.utf8 \== ""
    ->  xml_read(Document, DOM, [recover(true)])
    ;   html_read(Document, DOM, [])
    ).

% Its size was held to a limit when it was fetched.
page_document(Page, Document) :-
    (   is_dict(Page, Tag),
        ( Tag == page ; Tag == response )
    ->  source_content(Page, Content, [max_size(inf)]),
        source_document(Content, declared_encoding(Content.type), Document,
                        [max_size(inf)])
    ;   type_error(page, Page)
    ).

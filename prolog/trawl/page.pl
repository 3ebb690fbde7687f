:- module(trawl_page,
          [ page_read/3,                % +Source, -Page, +Options
            page_body/2,                % +Page, -Text
            page_dom/2,                 % +Page, -DOM
            page_json/2                 % +Page, -JSON
          ]).
:- use_module(library(error), [must_be/2, type_error/2]).
:- use_module(bytes, [utf8_string/2]).
:- use_module(html, [html_read/3]).
:- use_module(json, [json_value/3]).
:- use_module(messages, [deliver_warnings/3, naming_source/2]).
:- use_module(page/portray, []).
:- use_module(page/reading, [page_format/2, declared_encoding/3]).
:- use_module(page/sources, [source_page/3]).
:- use_module(source,
              [ source_content/3, source_document/4, source_name/2,
                refuse_options/4
              ]).
:- use_module(xml, [xml_read/3]).

/** <module> What is in a page

A page is what crawl/3, warc_page/3 and page_read/3 give. Whatever takes one
also takes a response of url_fetch/4.
*/

:- takes_options(page_read/3,
                 [request, document, source:base_url, source:encoding, links]).

%!  page_read(+Source:source, -Page:dict, +Options:list) is det.
%
%   Page is Source as crawl/3 would give it for a seed, to try rules on. So a
%   404 is only a status. A saved page has the status 200, and the option
%   base_url(URL) says where it came from.
%
%   ```
%   ?- page_read('https://example.org/shop/', Page, []),
%      page_dom(Page, DOM), dom_text(DOM, ".price", Price).
%   ```

page_read(Source, Page, Options) :-
    must_be(list, Options),
    refuse_options(Source, page_read/3, [reply, parallel], Options),
    source_page(Source, Read, Options),
    (   Read.error == null
    ->  Page = Read
    ;   throw(Read.error)
    ).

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

%!  page_json(+Page:dict, -JSON:any) is det.
%
%   JSON is the body of Page, whatever its type, as json_read_dict/2 has it:
%   dicts, lists, strings, numbers, `true`, `false` and `null`.
%
%   @error bad_json(Where)

page_json(Page, JSON) :-
    page_body(Page, Text),
    source_name(Page, Name),
    naming_source(Name, json_value(Text, Value, [])),
    JSON = Value.

% Its size was held to a limit when it was fetched.
page_document(Page, Document) :-
    (   is_dict(Page, Tag),
        ( Tag == page ; Tag == response )
    ->  source_content(Page, Content, [max_size(inf)]),
        source_document(Content, declared_encoding(Content.type), Document,
                        [max_size(inf)])
    ;   type_error(page, Page)
    ).

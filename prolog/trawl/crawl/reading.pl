:- module(trawl_crawl_reading,
          [ text_types/1,               % -Prefixes
            read_outcome/5,     % +Outcome, +URL, +Purpose, +How, -Result
            blank_page/4,               % +URL, +Status, +Error, -Page
            page_document/2,            % +Page, -Document
            page_format/2               % +Type, -Format
          ]).
:- use_module('../html/charset', [html_declared/2]).
:- use_module('../http/status', [redirect_target/4]).
:- use_module('../source', [source_document/4]).
:- use_module('../source/place', [media_type/3]).
:- use_module('../xml/encoding', [xml_encoding/2]).
:- use_module(packed, [pack_html/6, pack_text/2]).
:- use_module(robots, [page_directives/4]).

/** <module> From a reply to a page

This is the work that is paid per byte, and the fetcher's thread does it.
*/

%!  text_types(-Prefixes:list(atom)) is det.
%
%   The bodies that are read.

text_types([ 'text/', 'application/xhtml', 'application/xml',
             'application/json', 'application/ld+json', 'application/rss',
             'application/atom', 'application/rdf', 'application/feed'
           ]).

%!  page_format(+Type:atom, -Format:oneof([html,xml,text,other])) is det.

page_format('text/html',             html) :- !.
page_format('application/xhtml+xml', html) :- !.
page_format('',                      html) :- !.
page_format('text/plain',            text) :- !.
page_format(Type,                    xml)  :- sub_atom(Type, _, _, 0, xml), !.
page_format(_,                       other).

%!  blank_page(+URL:atom, +Status:nonneg, +Error:term, -Page:dict) is det.

blank_page(URL, Status, Error,
           page{url: URL, final_url: URL, base: URL, status: Status, type: '',
                depth: 0, from: '', title: "", links: [], error: Error,
                robots: [], charset: '', body: ""}).

%!  read_outcome(+Outcome:term, +URL:atom, +Purpose:atom, +How:term,
%!               -Result:term) is det.
%
%   Result is redirect(Status, Target, Peer) or got(Page, Packed, Peer). Page
%   has all that the reply alone can tell, and Packed has its links. How is
%   how(Agent, Detail, Body), where Body is `keep` or `drop`.

read_outcome(failed(Formal, Status, _), URL, _, _, got(Page, "", public)) :-
    blank_page(URL, Status, error(Formal, source(URL)), Page).
read_outcome(reply(Status, Headers, Body, Peer, _), URL, Purpose, How,
             Result) :-
    (   redirect_target(Status, Headers, URL, Target)
    ->  Result = redirect(Status, Target, Peer)
    ;   Result = got(Page, Packed, Peer),
        content_type(Headers, Type, Charset),
        ( Body == unread -> Bytes = "" ; Bytes = Body ),
        blank_page(URL, Status, null, Blank),
        put_dict(_{type: Type, charset: Charset, body: Bytes}, Blank, Unread),
        catch(read_page(Purpose, Unread, Headers, How, Page, Packed),
              error(Formal, _),
              ( put_dict(error, Unread, error(Formal, source(URL)), Page),
                Packed = ""
              ))
    ).

content_type(Headers, Type, Charset) :-
    (   memberchk(content_type-Header, Headers)
    ->  media_type(Header, Type, Said),
        ( Said = label(Label) -> atom_string(Charset, Label) ; Charset = '' )
    ;   Type = '',
        Charset = ''
    ).

read_page(page, Page0, Headers, how(Agent, Detail, Body), Page, Packed) :-
    !,
    page{type: Type, body: Bytes} :< Page0,
    page_format(Type, Format),
    scan(Format, Page0, Agent, Detail, html(Title, Base, Meta), Packed),
    page_directives(Meta, Headers, Agent, Directives),
    ( Body == keep -> Kept = Bytes ; Kept = "" ),
    put_dict(_{title: Title, base: Base, robots: Directives, body: Kept},
             Page0, Page).
read_page(_, Page, _, _, Page, "").

scan(html, Page, Agent, Detail, Facts, Packed) :-
    !,
    page_document(Page, Document),
    pack_html(Document.utf8, Page.final_url, Agent, Detail, Facts, Packed).
scan(text, Page, _, _, html("", Page.final_url, ""), Packed) :-
    !,
    page_document(Page, Document),
    pack_text(Document.utf8, Packed).
scan(_, Page, _, _, html("", Page.final_url, ""), "").

%!  page_document(+Page:dict, -Document:dict) is det.
%
%   Document is the body of Page, decoded: see source_document/4.

page_document(Page, Document) :-
    page{final_url: URL, type: Type, charset: Label, body: Bytes} :< Page,
    ( Label == '' -> Charset = none ; Charset = label(Label) ),
    page_format(Type, Format),
    source_document(content{name: URL, url: URL, type: Type, charset: Charset,
                            bytes: Bytes},
                    declared(Format), Document, []).

declared(html, Bytes, Label) :- html_declared(Bytes, Label).
declared(xml,  Bytes, Label) :- xml_encoding(Bytes, Label).

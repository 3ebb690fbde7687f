:- module(trawl_crawl_reading,
          [ text_types/1,               % -Prefixes
            read_outcome/5,     % +Outcome, +URL, +Purpose, +How, -Result
            blank_page/4,               % +URL, +Status, +Error, -Page
            open_body/2,                % +Page0, -Page
            page_document/2,            % +Page, -Document
            page_format/2               % +Type, -Format
          ]).
:- use_module('../html/charset', [html_declared/2]).
:- use_module('../http/status', [redirect_target/4]).
:- use_module('../source/encoding', [decode_whole/5]).
:- use_module('../source/place', [media_type/3]).
:- use_module('../xml/encoding', [xml_encoding/2]).
:- use_module(packed, [pack_html/4, pack_text/2]).
:- use_module('../parcel', [parcel_bytes/2, parcel_close/1]).
:- use_module(robots, [page_directives/4]).

/** <module> From a reply to a page

This is the work that is paid per byte, and a thread of its own does it.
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

%!  read_outcome(+Outcome:term, +URL:atom, +Purpose:atom, +How:dict,
%!               -Result:term) is det.
%
%   Result is redirect(Status, Target, Peer) or got(Page, Packed, Peer). Page
%   has all that the reply alone can tell, and Packed has its links. A body
%   that is wanted stays a parcel, until open_body/2. How has the settings of
%   the crawl.

read_outcome(failed(Formal, Status, _), URL, _, _, got(Page, "", public)) :-
    blank_page(URL, Status, error(Formal, source(URL)), Page).
read_outcome(reply(Status, Headers, Parcel, Peer, _), URL, Purpose, How,
             Result) :-
    (   redirect_target(Status, Headers, URL, Target)
    ->  parcel_close(Parcel),
        Result = redirect(Status, Target, Peer)
    ;   Result = got(Page, Packed, Peer),
        content_type(Headers, Type, Charset),
        blank_page(URL, Status, null, Blank),
        put_dict(_{type: Type, charset: Charset, body: Parcel}, Blank, Unread),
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

read_page(page, Unread, Headers, How, Page, Packed) :-
    !,
    page{type: Type, body: Parcel} :< Unread,
    _{agent: Agent, body: Keep} :< How,
    page_format(Type, Format),
    scan(Format, Unread, How, html(Title, Base, Meta), Packed),
    page_directives(Meta, Headers, Agent, Directives),
    ( Keep == true -> Body = Parcel ; parcel_close(Parcel), Body = "" ),
    put_dict(_{title: Title, base: Base, robots: Directives, body: Body},
             Unread, Page).
read_page(_, Page, _, _, Page, "").

scan(html, Page, How, Facts, Packed) :-
    !,
    parcel_utf8(Page, URL, UTF8, Encoding),
    pack_html(page(UTF8, URL, Encoding), How, Facts, Packed).
scan(text, Page, _, html("", URL, ""), Packed) :-
    !,
    parcel_utf8(Page, URL, UTF8, _),
    pack_text(UTF8, Packed).
scan(_, Page, _, html("", Page.final_url, ""), "").

parcel_utf8(Page, URL, UTF8, Encoding) :-
    page{final_url: URL, type: Type, charset: Label, body: Parcel} :< Page,
    parcel_bytes(Parcel, Bytes),
    decoded(Bytes, Type, Label, decoded(UTF8, Encoding, _)).

%!  open_body(+Page0:dict, -Page:dict) is det.
%
%   Page has its body as a string of bytes.

open_body(Page0, Page) :-
    get_dict(body, Page0, Body),
    (   string(Body)
    ->  Page = Page0
    ;   parcel_bytes(Body, Bytes),
        parcel_close(Body),
        put_dict(body, Page0, Bytes, Page)
    ).

%!  page_document(+Page:dict, -Document:dict) is det.
%
%   Document is the body of Page, decoded, as source_document/4 would give it.

page_document(Page, Document) :-
    page{final_url: URL, type: Type, charset: Label, body: Bytes} :< Page,
    decoded(Bytes, Type, Label, decoded(UTF8, Encoding, Warnings)),
    Document = document{name: URL, url: URL, type: Type, utf8: UTF8,
                        encoding: Encoding, warnings: Warnings}.

decoded(Bytes, Type, Label, Decoded) :-
    ( Label == '' -> Charset = none ; Charset = label(Label) ),
    decode_whole(Bytes, Charset, declared(Type), Decoded, []).

declared(Type, Bytes, Label) :-
    page_format(Type, Format),
    declaration(Format, Bytes, Label).

declaration(html, Bytes, Label) :- html_declared(Bytes, Label).
declaration(xml,  Bytes, Label) :- xml_encoding(Bytes, Label).

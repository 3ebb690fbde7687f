:- module(trawl_page_reading,
          [ page_settings/2,            % +Options, -Settings
            blank_page/3,               % +URL, +Status, -Page
            reply_page/6,       % +URL, +Status, +Headers, +Body, +Settings, ...
            scan_page/5,        % +Page0, +Bytes, +Settings, -Page, -Packed
            with_links/3,               % +Page0, +Packed, -Page
            page_format/2,              % +Type, -Format
            declared_encoding/3         % +Type, +Bytes, -Label
          ]).
:- use_module(library(error), [domain_error/2]).
:- use_module(library(lists), [append/3]).
:- use_module(library(option), [option/3]).
:- use_module('../html/charset', [html_declared/2]).
:- use_module('../messages', [warning_texts/2]).
:- use_module('../options', [option_value/3, option_values/3]).
:- use_module('../source/encoding', [decode_whole/5]).
:- use_module('../source/labels', [label_encoding/2]).
:- use_module('../source/messages', []).
:- use_module('../source/place', [media_type/3]).
:- use_module('../xml/encoding', [xml_encoding/2]).
:- use_module(directives, [page_directives/4, agent_token/2]).
:- use_module(header_links, [header_links/3]).
:- use_module(links,
              [ pack_html/4, pack_css/4, pack_text/2, pack_refresh/3,
                unpack_links/2
              ]).

/** <module> From a reply to a page

This is all that the reply alone can tell. A crawl adds where the page stands
among the others: see crawl/3 for the keys.
*/

%!  page_settings(+Options:list, -Settings:dict) is det.
%
%   Settings has what reading a page needs of the options of crawl/3.

page_settings(Options, Settings) :-
    option_values([links, encoding, max_link_growth], Options, Given),
    (   option_value(encoding, Options, Label),
        \+ label_encoding(Label, _)
    ->  domain_error(encoding, Label)
    ;   true
    ),
    ( option_value(user_agent, Options, Name) -> true ; Name = trawl ),
    agent_token(Name, Agent),
    (   option_value(assets, Options, true)
    ->  Styles = true
    ;   option_value(check_links, Options, Styles)
    ),
    option(anchors(Anchors), Options, false),
    Settings = Given.put(_{agent: Agent, styles: Styles, anchors: Anchors}).

%!  blank_page(+URL:atom, +Status:nonneg, -Page:dict) is det.

blank_page(URL, Status,
           page{ url: URL, final_url: URL, base: URL, status: Status, type: '',
                 headers: [], charset: '', body: "", title: "", links: [],
                 robots: [], error: null, warnings: [], depth: 0, from: '',
                 data: null, change: null
               }).

%!  reply_page(+URL:atom, +Status:integer, +Headers:list(pair), +Body:any,
%!             +Settings:dict, -Page:dict) is det.
%
%   Page has what the head of a reply says, and Body.

reply_page(URL, Status, Headers, Body, Settings, Page) :-
    ( memberchk(content_type-Header, Headers) -> true ; Header = '' ),
    media_type(Header, Type, Said),
    (   get_dict(encoding, Settings, Label), Label \== none
    ->  atom_string(Charset, Label)
    ;   Said = label(Label)
    ->  atom_string(Charset, Label)
    ;   Charset = ''
    ),
    blank_page(URL, Status, Blank),
    put_dict(_{type: Type, charset: Charset, headers: Headers, body: Body},
             Blank, Page).

%!  scan_page(+Page0:dict, +Bytes:string, +Settings:dict, -Page:dict,
%!            -Packed:string) is det.
%
%   Page also has the title, base and directives of its body, Bytes, or else
%   the error that reading them met. Packed has its links. With the inner
%   option anchors(true), a page of HTML has two more keys: its `anchors`,
%   which fragments may name, and the references that are `invalid` as URLs.

scan_page(Page0, Bytes, Settings, Page, Packed) :-
    catch(scanned(Page0, Bytes, Settings, Page, Packed),
          error(Formal, _),
          ( Page = Page0.put(error, error(Formal, source(Page0.final_url))),
            Packed = ""
          )).

scanned(Page0, Bytes, Settings, Page, Packed) :-
    page{final_url: URL, type: Type, headers: Headers} :< Page0,
    page_format(Type, Format),
    scan(Format, Page0, Bytes, Settings, html(Title, Base, Meta, Anchors),
         InBody, Warnings),
    get_dict(agent, Settings, Agent),
    page_directives(Meta, Headers, Agent, Directives),
    put_dict(_{ title: Title, base: Base, robots: Directives,
                warnings: Warnings
              }, Page0, Page1),
    (   Anchors = Ids-Invalid
    ->  put_dict(_{anchors: Ids, invalid: Invalid}, Page1, Page)
    ;   Page = Page1
    ),
    (   memberchk(refresh-Refresh, Headers)
    ->  pack_refresh(Refresh, URL, InHead),
        string_concat(InHead, InBody, Packed)
    ;   Packed = InBody
    ).

scan(html, Page, Bytes, Settings, Facts, Packed, Warnings) :-
    !,
    decoded(Page, Bytes, UTF8, Encoding, Warnings),
    get_dict(final_url, Page, URL),
    pack_html(page(UTF8, URL, Encoding), Settings, Facts, Packed).
scan(Format, Page, Bytes, Settings, html("", URL, "", none), Packed,
     Warnings) :-
    get_dict(final_url, Page, URL),
    (   Format == text
    ->  decoded(Page, Bytes, UTF8, _, Warnings),
        pack_text(UTF8, Packed)
    ;   Format == css, Settings.styles == true
    ->  decoded(Page, Bytes, UTF8, _, Warnings),
        pack_css(UTF8, URL, Settings, Packed)
    ;   Packed-Warnings = ""-[]
    ).

decoded(Page, Bytes, UTF8, Encoding, Warnings) :-
    page{type: Type, charset: Label} :< Page,
    ( Label == '' -> Charset = none ; Charset = label(Label) ),
    decode_whole(Bytes, Charset, declared_encoding(Type),
                 decoded(UTF8, Encoding, Faults), []),
    warning_texts(Faults, Warnings).

%!  with_links(+Page0:dict, +Packed:string, -Page:dict) is det.
%
%   Page has the links of its `Link` headers, and then those in Packed.

with_links(Page0, Packed, Page) :-
    unpack_links(Packed, InBody),
    page{headers: Headers, final_url: URL} :< Page0,
    (   memberchk(link-_, Headers)
    ->  header_links(Headers, URL, InHead),
        append(InHead, InBody, Links)
    ;   Links = InBody
    ),
    put_dict(links, Page0, Links, Page).

%!  page_format(+Type:atom, -Format:oneof([html,xml,css,text,other])) is det.

page_format('text/html',             html) :- !.
page_format('application/xhtml+xml', html) :- !.
page_format('',                      html) :- !.
page_format('text/css',              css)  :- !.
page_format('text/plain',            text) :- !.
page_format(Type,                    xml)  :- sub_atom(Type, _, _, 0, xml), !.
page_format(_,                       other).

%!  declared_encoding(+Type:atom, +Bytes:string, -Label:text) is semidet.

declared_encoding(Type, Bytes, Label) :-
    page_format(Type, Format),
    declaration(Format, Bytes, Label).

declaration(html, Bytes, Label) :- html_declared(Bytes, Label).
declaration(xml,  Bytes, Label) :- xml_encoding(Bytes, Label).
declaration(css,  Bytes, Label) :-
    sub_string(Bytes, 0, Start, _, "@charset \""),
    between(1, 40, Length),
    End is Start + Length,
    sub_string(Bytes, End, 2, _, "\";"),
    !,
    sub_string(Bytes, Start, Length, _, Label).

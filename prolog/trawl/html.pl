:- module(trawl_html,
          [ html_read/3,                % +Source, -DOM, +Options
            html_links/3                % +Source, -Links, +Options
          ]).
:- use_module(library(error), [must_be/2, domain_error/2]).
:- use_module(foreign, []).
:- use_module(messages, [naming_source/2, deliver_warnings/3]).
:- use_module(options, [option_value/3]).
:- use_module(source, [source_document/4, refuse_options/4]).
:- use_module(stack_reserve, [with_stack_reserve/3]).
:- use_module(secrets, [url_without_secret/2]).
:- use_module(html/charset, [html_declared/2]).
:- use_module(html/messages, []).

/** <module> HTML, as a browser reads it

Both predicates follow the WHATWG standard with scripting off, so no page is
a syntax error. The encoding is that of a byte order mark, else of the HTTP
header, else of the page's `<meta>` or XML declaration, else UTF-8.

A Source is an http(s) URL, a file name or `file://` URL, file(Path),
stream(S), bytes(String) or string(Text). Both take these options, and for
a URL those of url_open/3:

  - encoding(+Label)
    Overrides what the source says.
  - max_size(+Bytes)
    Refuses a larger source.
  - warnings(-Strings)
    What was wrong with the source. Without this option, they are printed.
*/

:- takes_options(html_read/3, [html, terms, source, document, request, reply]).
:- takes_options(html_links/3, [links, source, document, request, reply]).

%!  html_read(+Source:source, -DOM:list, +Options:list) is det.
%
%   DOM is the tree that a browser builds from Source, as a list of
%   element(Name, Attributes, Children). Names, attribute values and text
%   are atoms. Comments and the doctype are dropped, adjacent text is
%   merged, and a template's content is its children. Elements that would
%   lie more than 512 deep become siblings. Options:
%
%     - fragment(+Context)
%       Source is the content of an element named Context, such as `div`,
%       `tr` or `svg`, and DOM is that element's children.
%     - cdata(+Type), attribute_value(+Type)
%       With Type `string`, text or attribute values are strings, which are
%       quicker to make.
%     - max_copies(+Count)
%       How many elements may be copied to mend misnested tags.
%
%   ```
%   ?- html_read(string("<p>one<p>two"), DOM, [fragment(div)]).
%   DOM = [element(p, [], [one]), element(p, [], [two])].
%   ```
%
%   @error limit_error(max_copies, Count) for a page that would multiply its
%   elements beyond that.

html_read(Source, DOM, Options) :-
    refuse_options(Source, html_read/3,
                   [parallel, xml:space, xml:keep, xml_limits], Options),
    fragment_context(Options, Context),
    option_value(max_copies, Options, MaxCopies),
    option_value(cdata, Options, Texts),
    option_value(attribute_value, Options, Values),
    source_document(Source, html_declared, Document, Options),
    document{name: Name, utf8: UTF8, warnings: Warnings} :< Document,
    string_length(UTF8, Size),
    naming_source(Name,
                  with_stack_reserve(Size, Texts,
                                     html_read_(UTF8, Context, MaxCopies, Texts,
                                                Values, DOM))),
    deliver_warnings(Name, Warnings, Options).

fragment_context(Options, Context) :-
    (   option_value(fragment, Options, Context)
    ->  must_be_element_name(Context)
    ;   Context = ''
    ).

must_be_element_name(Name) :-
    must_be(text, Name),
    (   string_length(Name, 0)
    ->  domain_error(element_name, Name)
    ;   true
    ).

%!  html_links(+Source:source, -Links:list, +Options:list) is det.
%
%   Links has a link(URL, Tag, Rel, Text) for each link in Source, in
%   document order. No tree is built.
%
%   | Tag                      | Attributes                          |
%   | `a`, `area`              | `href`; in SVG also `xlink:href`    |
%   | `link`                   | `href`, `imagesrcset`               |
%   | `img`, `source`          | `src`, `srcset`                     |
%   | `video`                  | `src`, `poster`                     |
%   | `audio`, `track`, `embed`, `script`, `frame`, `iframe` | `src` |
%   | `object`                 | `data`                              |
%   | `meta`                   | the URL in the `content` of a refresh |
%
%   URL is an atom, of any scheme, with its fragment. It is resolved against
%   the page's first `<base>`, or else the option base_url(+URL), or else
%   the source's own URL. Where there is none of these, as for a string or
%   a pipe, a relative link stays as written. One that is no URL at all is
%   left out, with a warning. A query is escaped in the page's own encoding,
%   as a browser would send it.
%
%   Rel is the words of the `rel` attribute, as atoms in lower case. Text is
%   an anchor's text as a string of one line, and "" for other tags.
%
%   ```
%   ?- html_links(string("<a rel=next href=2>Older <b>posts</b></a>"), Links,
%                 [base_url('https://example.org/page/1')]).
%   Links = [link('https://example.org/page/2', a, [next], "Older posts")].
%   ```
%
%   @error limit_error(max_link_growth, Bytes) if resolving would add more to
%   the links than the option of that name allows.

html_links(Source, Links, Options) :-
    refuse_options(Source, html_links/3, [parallel], Options),
    option_value(max_link_growth, Options, MaxGrowth),
    source_document(Source, html_declared, Document, Options),
    document{name: Name, url: URL, utf8: UTF8, encoding: Encoding,
             warnings: Warnings0} :< Document,
    Page = page(UTF8, URL, Encoding),
    naming_source(Name, html_links_(Page, MaxGrowth, Links, Invalid, First)),
    link_warnings(Invalid, First, Warnings, Warnings0),
    deliver_warnings(Name, Warnings, Options).

link_warnings(0, _) -->
    !.
link_warnings(Count, First) -->
    { url_without_secret(First, Shown) },
    [ invalid_links(Count, Shown) ].

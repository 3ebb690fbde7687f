:- module(trawl_url,
          [ url_resolve/3,              % +Reference, +Base, -URL
            text_links/2                % +Text, -URLs
          ]).
:- use_module(foreign, []).

/** <module> URLs, as browsers read them
*/

%!  url_resolve(+Reference:text, +Base:text, -URL:atom) is semidet.
%
%   URL is where a browser goes for a link to Reference on a page at Base,
%   by the WHATWG URL standard. Base '' is none. Fails if there is no such
%   URL, or if Base is not a URL.
%
%   An http(s) URL comes out in ASCII, with its host in one form and no dot
%   segments. Escapes that it had, and the order of its query, stay as they
%   were. A URL of another scheme passes through, with its scheme in lower
%   case and no control characters; one with a path, such as a `file:` URL,
%   can be a Base.
%
%   ```
%   ?- url_resolve('../a b?x=1', 'HTTP://Example.org:80/docs/en/', URL).
%   URL = 'http://example.org/docs/a%20b?x=1'.
%   ```

url_resolve(Reference, Base, URL) :-
    url_resolve_(Reference, Base, URL).

%!  text_links(+Text:text, -URLs:list(atom)) is det.
%
%   URLs are the http(s) URLs that are written in Text, in order, and in the
%   form that url_resolve/3 gives. The punctuation around a URL is no part
%   of it, nor is a closing bracket that the URL did not open.
%
%   ```
%   ?- text_links("(see http://a.test/x_(y)), or http://b.test/z.", URLs).
%   URLs = ['http://a.test/x_(y)', 'http://b.test/z'].
%   ```

text_links(Text, URLs) :-
    text_links_(Text, URLs).

:- module(trawl_article_details,
          [ detail/3                    % +Key, +Page, -Value
          ]).
:- use_module('../url/parts', [http_url/3]).
:- use_module(declared, [declared/3]).

/** <module> The keys of an article that only its metadata gives
*/

%   source(?Key, ?Where): the first that has a value wins.

source(url,         canonical).
source(url,         meta('og:url')).

source(language,    html(lang)).
source(language,    html('xml:lang')).
source(language,    meta('content-language')).
source(language,    json_ld(inLanguage)).
source(language,    meta('og:locale')).
source(language,    meta('dc.language')).

source(image,       meta('og:image')).
source(image,       meta('twitter:image')).
source(image,       json_ld(image/url)).
source(image,       microdata(image/url)).

source(description, meta('og:description')).
source(description, meta(description)).
source(description, meta('twitter:description')).
source(description, json_ld(description)).
source(description, microdata(description)).

%   key(?Key, ?Type, ?Absent)

key(url,         url,      '').
key(language,    language, '').
key(image,       url,      '').
key(description, line,     "").

%!  detail(+Key:atom, +Page:dict, -Value:text) is det.

detail(Key, Page, Value) :-
    key(Key, Type, Absent),
    (   source(Key, Where),
        declared(Where, Page, Line),
        typed(Type, Line, Page.base, Found)
    ->  Value = Found
    ;   Value = Absent
    ).

typed(line, Line, _, Line).
typed(url, Line, Base, URL) :-
    http_url(Line, Base, URL).
typed(language, Line, _, Tag) :-        % Open Graph writes en_GB
    split_string(Line, ", ", "", [First|_]),
    split_string(First, "_", "", Subtags),
    atomic_list_concat(Subtags, -, Tag).

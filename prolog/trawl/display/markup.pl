:- module(trawl_display_markup,
          [ tag//2,                     % +Name, +Attributes
            element//3,                 % +Name, +Attributes, :Content
            web_url/1                   % +URL
          ]).
:- use_module(pieces, [each//2]).

/** <module> Tags, for the Atom feed and the page */

:- meta_predicate element(+, +, //, ?, ?).

%!  tag(+Name:atom, +Attributes:list)// is det.
%
%   An element with no content. Attributes are `Name=Value`, and one whose
%   value is '' or `null` is left out.

tag(Name, Attributes) -->
    [<, Name], each(attribute, Attributes), ['/>\n'].

%!  element(+Name:atom, +Attributes:list, :Content:callable)// is det.

element(Name, Attributes, Content) -->
    [<, Name], each(attribute, Attributes), [>],
    Content,
    ['</', Name, '>\n'].

attribute(_=Value) --> { Value == '' ; Value == null }, !.
attribute(Name=Value) --> [' ', Name, '="', xml(Value), '"'].

%!  web_url(+URL:atom) is semidet.
%
%   URL is safe to link to. Those that trawl reads always are, unless empty,
%   but a program may have made the item itself.

web_url(URL) :-
    (   sub_atom(URL, 0, _, _, 'https://')
    ->  true
    ;   sub_atom(URL, 0, _, _, 'http://')
    ).

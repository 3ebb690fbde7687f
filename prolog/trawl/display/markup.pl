:- module(trawl_display_markup,
          [ tag//2,                     % +Name, +Attributes
            element//3                  % +Name, +Attributes, :Content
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

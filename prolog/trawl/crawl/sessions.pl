:- module(trawl_crawl_sessions,
          [ without_session_id/2        % +URL, -Plain
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).

/** <module> Session ids in URLs

A site that cannot count on cookies puts a session id in every link, and a new
one for each visitor that does not send it back. That makes no new page.
*/

% These are never anything else.
session_name(jsessionid).
session_name(phpsessid).
session_name(oscsid).
session_name(zenid).
session_name(Name) :- sub_atom(Name, 0, _, _, aspsessionid).

% These may name a story, a shop or a talk, so the value has to look random.
doubtful_name(sid).
doubtful_name(sessid).
doubtful_name(session).
doubtful_name(sessionid).
doubtful_name(session_id).

%!  without_session_id(+URL:atom, -Plain:atom) is semidet.
%
%   URL, which has no fragment, has a session id in its query or after a
%   semicolon in its path. Plain has none.

without_session_id(URL, Plain) :-
    sub_atom_icasechk(URL, _, =),
    atomic_list_concat([Path0|Rest], ?, URL),
    atomic_list_concat([Start|Parameters0], ;, Path0),
    exclude(is_session_id, Parameters0, Parameters),
    atomic_list_concat([Start|Parameters], ;, Path),
    atomic_list_concat(Rest, ?, Query0),
    atomic_list_concat(Pairs0, &, Query0),
    exclude(is_session_id, Pairs0, Pairs),
    Parameters0-Pairs0 \== Parameters-Pairs,
    atomic_list_concat(Pairs, &, Query),
    (   Query == ''
    ->  Plain = Path
    ;   atomic_list_concat([Path, ?, Query], Plain)
    ).

is_session_id(Parameter) :-
    split_string(Parameter, "=", "", [Written, Value]),
    \+ sub_string(Value, _, _, _, "/"),
    downcase_atom(Written, Name),
    (   session_name(Name)
    ->  true
    ;   doubtful_name(Name),
        looks_random(Value)
    ).

% Longer than the 24 digits of a MongoDB id, and with no hyphen as in a UUID.
looks_random(Value) :-
    string_codes(Value, Codes),
    length(Codes, Length),
    Length >= 26,
    forall(member(Code, Codes), code_type(Code, alnum)),
    once(( member(Digit, Codes), code_type(Digit, digit) )).

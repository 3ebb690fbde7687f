:- module(trawl_http_replay,
          [ replayed/5,         % +Index, +URL, +Method, +Fields, -Stored
            last_answer/3       % +Index, +URL, -Answer
          ]).
:- use_module(library(lists), [last/2, max_member/2, member/2, nth1/3]).
:- use_module('../archive/index',
              [index_answer/4, index_turn/3, stored_header/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(retry, [transient/1]).

/** <module> Which recorded response answers a request

A URL may have been answered more than once. A try that failed or was cut
short counts only if there is nothing better, and a later file overrides an
earlier one. The answers that are left are given in the order in which they
came, and the last one again and again. So a redirect back to the same URL,
or a page before and after a login, goes as it went.
*/

%!  replayed(+Index:integer, +URL:atom, +Method:atom, +Fields:list,
%!           -Stored:compound) is semidet.
%
%   Stored, as in index_answer/4, is the response to give this time.

replayed(Index, URL, Method, Fields, Stored) :-
    url_part(canonical, URL, Key),
    ( Recorded = Method ; Method == 'HEAD', Recorded = 'GET' ),
    best_answers(Index, Key, Recorded, Fields, Answers),
    !,
    (   Answers = [Answer]
    ->  true
    ;   index_turn(Index, Recorded-Key, Turn),
        once(( nth1(Turn, Answers, Answer) ; last(Answers, Answer) ))
    ),
    Answer = answer(_, _, _, Stored).

%!  last_answer(+Index:integer, +URL:atom, -Answer:compound) is semidet.
%
%   Answer, as in index_answer/4, is the last word on a plain GET of URL.

last_answer(Index, URL, Answer) :-
    url_part(canonical, URL, Key),
    best_answers(Index, Key, 'GET', [], Answers),
    last(Answers, Answer).

best_answers(Index, Key, Method, Fields, Answers) :-
    findall(Rank-File-Answer,
            ( index_answer(Index, Method, Key, Answer),
              Answer = answer(File, Status, Form, Stored),
              rank(Status, Form, Stored, Fields, Rank)
            ),
            Ranked),
    (   Ranked = [_-Only]
    ->  Answers = [Only]
    ;   max_member(Best-_, Ranked),
        findall(Answer, member(Best-Answer, Ranked), Answers)
    ).

%   Fails for what answers only another request.

rank(304, _, _, Fields, Rank) :-
    !,
    once(( member(Key, ['if-none-match', 'if-modified-since']),
           memberchk(field(Key, _, _), Fields)
         )),
    Rank = 2.
rank(206, _, Stored, Fields, Rank) :-
    !,
    memberchk(field(range, _, Asked), Fields),
    stored_header(Stored, content_range, Sent),
    satisfies(Sent, Asked),
    Rank = 4.
rank(Status, _, _, _, Rank) :-
    transient(status(Status)),
    !,
    Rank = 0.
rank(_, part,  _, _, 1).
rank(_, whole, _, _, 3).

satisfies(Sent, Asked) :-
    split_string(Sent, " -/", "", ["bytes", First, Last, Total]),
    split_string(Asked, "=-", "", ["bytes", First, To]),
    (   To == Last
    ->  true
    ;   number_string(End, Last),
        number_string(Size, Total),
        End + 1 =:= Size,
        \+ ( number_string(Wanted, To), Wanted < End )
    ).

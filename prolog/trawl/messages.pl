:- module(trawl_messages,
          [ naming_source/2,            % +Name, :Goal
            deliver_warnings/3,         % +Name, +Warnings, +Options
            warning_texts/2,            % +Warnings, -Texts
            clock_time/2,               % +Time, -Text
            message_text/2              % +Message, -Text
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module(bytes, [printable_line/2]).
:- use_module(secrets, [text_without_secrets/2]).

/** <module> How trawl speaks

A fault is error(Formal, source(Name)), unless Formal itself names the
source, and anything else that trawl says is trawl(Term). This module words
what every layer shares; each area words the rest in a messages.pl of its
own.
*/

:- meta_predicate naming_source(+, 0).

%!  naming_source(+Name:atom, :Goal:callable) is nondet.
%
%   Call Goal. An error that has no context yet is put down to Name, and so
%   is a stack overflow.

naming_source(Name, Goal) :-
    catch(Goal, error(Formal, Context), blame(Name, Formal, Context)).

blame(Name, resource_error(stack), Context) :-
    is_dict(Context),
    throw(error(resource_error(stack), source(Name))).
blame(Name, Formal, Context) :-
    ignore(Context = source(Name)),
    throw(error(Formal, Context)).

%!  deliver_warnings(+Name:atom, +Warnings:list, +Options:list) is semidet.
%
%   Hand Warnings, the Terms of trawl(Term) messages, to the option
%   warnings(-Strings). A caller that does not ask has them printed.

deliver_warnings(Name, Warnings, Options) :-
    warning_texts(Warnings, Texts),
    (   option(warnings(Asked), Options)
    ->  Asked = Texts
    ;   forall(member(Text, Texts),
               print_message(warning, trawl(about(Name, Text))))
    ).

%!  warning_texts(+Warnings:list, -Texts:list(string)) is det.

warning_texts([], []).
warning_texts([Warning|Warnings], [Text|Texts]) :-
    message_text(trawl(Warning), Text),
    warning_texts(Warnings, Texts).

%!  clock_time(+Time:number, -Text:string) is det.

clock_time(Time, Text) :-
    format_time(string(Text), '%F %R %Z', Time).

%!  message_text(+Message:term, -Text:string) is det.
%
%   Text is an error or other message as one printable line, with no secret.

message_text(Message, Text) :-
    plainly(Message, Plain),
    message_to_string(Plain, Raw),
    split_string(Raw, "\n", " \t", Lines0),
    exclude(==(""), Lines0, Lines),
    atomic_list_concat(Lines, ' ', Joined),
    safe_line(Joined, Text).

safe_line(Text, Line) :-
    text_without_secrets(Text, Safe),
    printable_line(Safe, Line).

% Prolog's own words for a file that will not open are meant for programmers.
plainly(error(Formal, context(_, Cause)), trawl(about(File, Cause))) :-
    file_fault(Formal, File),
    atomic(Cause),
    !.
plainly(Message, Message).

file_fault(existence_error(source_sink, File), File).
file_fault(permission_error(open, source_sink, File), File).


:- multifile
    prolog:message//1,
    prolog:message_location//1,
    prolog:error_message//1.

prolog:message(trawl(about(Name, Text))) -->
    source_name(Name),
    [ '~w'-[Text] ].

prolog:message(error(resource_error(stack), Context)) -->
    { subsumes_term(source(_), Context) },
    prolog:message_location(Context),
    [ 'it does not fit on Prolog\'s stacks (stack_limit)' ].

prolog:message_location(source(Name)) -->
    source_name(Name).

prolog:error_message(limit_error(Name, Value)) -->
    { limit(Name, Unit, Subject) },
    [ '~s is over the limit of ~w ~w (~w)'-[Subject, Value, Unit, Name] ].
prolog:error_message(unwritable(Cause)) -->
    [ 'it cannot be changed: ~w'-[Cause] ].
prolog:error_message(unsupported_option(Name, Predicate)) -->
    [ '~w cannot honour the option ~w'-[Predicate, Name] ].

limit(max_size,        bytes,      "its size").
limit(max_time,        seconds,    "the time it takes to arrive").
limit(max_redirect,    redirects,  "its chain of redirects").
limit(max_url_length,  bytes,      "the length of its URL").
limit(max_nesting,     levels,     "its nesting").
limit(max_attributes,  attributes, "one of its elements").
limit(max_expansion,   bytes,      "the expansion of its entities").
limit(max_names,       names,      "its vocabulary").
limit(max_link_growth, bytes,      "the growth of its links").
limit(max_copies,      elements,   "its copying of misnested tags").

source_name(Name) -->
    { format(string(Raw), '~w', [Name]),
      safe_line(Raw, Line)
    },
    [ '~s: '-[Line] ].

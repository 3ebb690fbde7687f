:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module(library(solution_sequences)).
:- use_module(library(trawl)).
:- use_module(support(paths)).
:- use_module(uses).

%   Each round fetches a feed, leaves its parse by a cut or an exception, and
%   parses a text. Its URL and text are its own, so that whatever is kept adds
%   up. The feeds come a hundred at a time, which spares waiting for each.

hundred_rounds(Base, Hundred) :-
    findall(URL, ( between(0, 99, Unit),
                   format(atom(URL), '~w/feeds/news.rss?~d',
                          [Base, 100 * Hundred + Unit])
                 ),
            URLs),
    forall(call_nth(url_fetch(URLs, URL, Result, []), Turn),
           ( Result = ok(Response),
             Number is 100 * Hundred + Turn,
             round(Number, Base, URL, Response)
           )).

round(Number, Base, URL, Response) :-
    format(string(Text), "<a~d href='/\xE9\~d'>~d<a href=x>",
           [Number, Number, Number]),
    Ending is Number mod 2,
    leave(Ending, xml_element(Response, title, _, [])),
    Parser is Number mod 4,
    parse(Parser, string(Text), [base_url(URL)]),
    forall(( seldom(Period, Way), Number mod Period =:= 0 ),
           call(Way, Base, URL)).

leave(0, Goal) :- once(Goal).
leave(1, Goal) :- throws(( Goal, throw(stop) ), stop).

parse(0, Source, Options) :- html_read(Source, [_], Options).
parse(1, Source, Options) :- html_links(Source, [_], Options).
parse(2, Source, _) :- xml_read(Source, [_], [recover(true), warnings(_)]).
parse(3, Source, _) :-
    throws(xml_read(Source, _, []), error(syntax_error(_), _)).

%   These cost more: they wait for the server, connect anew or start threads.

seldom(100,  single_endings).
seldom(1000, batch_endings).
seldom(5000, every_use).

single_endings(Base, URL) :-
    forall(member(Goal, [ url_fetch([URL, Base], _, _, []),
                          xml_element(URL, item, _, [])
                        ]),
           ( \+ \+ leave(0, Goal), leave(1, Goal) )),
    feed_read(URL, _, []),
    throws(feed_read(URL, _, [max_size(9)]), error(limit_error(_, _), _)),
    throws(feed_read(Base, _, []), error(not_a_feed(_, _), _)).

batch_endings(Base, URL) :-
    leave(0, crawl([Base, URL], _, [])),
    leave(1, crawl([Base, URL], _, [])),
    throws(feed_read_all([URL, Base], _, [on_progress(give_up)]), stop).

give_up(_, _) :-
    throw(stop).

every_use(Base, _) :-
    with_folder(Folder,
                forall(( clause(use(Use, _, _), _),
                         \+ memberchk(rules_load/2, Use)    % code is kept
                       ),
                       use(Use, place(Base, Folder), _))).

throws(Goal, Ball) :-
    catch(( Goal, fail ), Ball, true).

usage_after(Base, First, Last, Usage) :-
    forall(between(First, Last, Hundred), hundred_rounds(Base, Hundred)),
    garbage_collect,
    garbage_collect_clauses,
    garbage_collect_atoms,
    trim_stacks,
    findall(What-Amount, usage(What, Amount), Usage).

usage(atoms, Count) :-
    statistics(atoms, Count).
usage(threads, Count) :-
    statistics(threads, Count).
usage(descriptors, Count) :-
    directory_files('/proc/self/fd', Descriptors),
    length(Descriptors, Count).
usage(allocated_bytes, Bytes) :-
    \+ sanitized,
    current_predicate(system:malloc_property/1),        % with tcmalloc
    Property = malloc_property('generic.current_allocated_bytes'(Bytes)),
    call(Property).
usage(resident_kilobytes, Kilobytes) :-
    \+ sanitized,
    read_file_to_string('/proc/self/status', Status, []),
    split_string(Status, "\n:", " \tkB", Words),
    once(nextto("VmRSS", Digits, Words)),
    number_string(Kilobytes, Digits).

leeway(atoms,              100).
leeway(threads,            0).
leeway(descriptors,        0).
leeway(allocated_bytes,    500_000).
leeway(resident_kilobytes, 20_000).     % an allocator keeps what threads free

% A sanitizer is slow, and holds on to what is freed.
sanitized :-
    getenv('TRAWL_SANITIZED', _).

:- begin_tests(leaks).

test(use_stays_flat, Grown == []) :-
    set_prolog_gc_thread(false),
    ( sanitized -> Hundreds = 10 ; Hundreds = 1000 ),
    Start is -Hundreds // 20,
    with_example_site(Base,
                      ( usage_after(Base, Start, 0, Before),
                        usage_after(Base, 1, Hundreds, After)
                      )),
    findall(What-Growth,
            ( member(What-Old, Before),
              memberchk(What-New, After),
              leeway(What, Leeway),
              Growth is New - Old,
              Growth > Leeway
            ),
            Grown).

:- end_tests(leaks).

:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module(library(trawl)).
:- use_module(library(trawl/options)).
:- use_module(support(bulk)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

%   The command, with 10 seconds of processor time and that many megabytes.
%   A sanitizer's own memory is beyond any cap.

capped(_, Arguments, Run) :-
    getenv('TRAWL_SANITIZED', _),
    !,
    trawl(Arguments, Run).
capped(Megabytes, Arguments, Run) :-
    format(atom(Memory), '--data=~d', [Megabytes << 20]),
    project_file('build/trawl', Trawl),
    % Each thread's C stack counts as data, and there is a thread for each core.
    run_program(path(prlimit),
                [Memory, '--cpu=10', '--stack=1048576', Trawl|Arguments],
                Run, []).

refusal(run(Status, Output, Errors), Source, Words) :-
    assertion(Status-Output == 1-""),
    assertion(lines(Errors, [_])),
    assertion(contains(Errors, Source)),
    assertion(contains(Errors, Words)).

named(Limit, Words) :-
    format(string(Words), "(~w)", [Limit]).

with_document(Name, Parts, File, Goal) :-
    bulk_text(Parts, Text),
    with_folder(Folder, ( directory_file_path(Folder, Name, File),
                          write_file(File, Text),
                          Goal
                        )).

%   document(?Limit, ?Command, ?Name, ?Parts)
%
%   But for Limit, each would take gigabytes or minutes, or the C stack.

document(max_nesting, read, 'deep.rss', ["<rss>", 500_000*"<channel>"]).
document(max_nesting, read, 'deep.json', ["{\"items\":", 500_000*"[[[["]).
document(max_attributes, read, 'wide.rss', ["<rss", 300_000*" a~d=''", "/>"]).
document(max_expansion, read, 'growing.rss',
         [ "<!DOCTYPE rss [<!ENTITY a '", 10_000*"0123456789", "'>",
           "<!ENTITY b '", 1000*"&a;", "'>]>",
           "<rss><channel><title>", 1000*"&b;", "</title></channel></rss>" ]).
document(max_names, tree, 'varied.xml', ["<a>", 300_000*"<e~d/>", "</a>"]).
document(max_copies, tree, 'misnested.html',
         ["<p>", 400*"<b id=~d>", 100_000*"<p>x"]).
document(max_link_growth, links, 'based.html',
         ["<base href=http://a.test/", 10_000*"~d/", ">", 99_000*"<a href=x>"]).

%   reply(?Words, ?Flags, ?Reply): none of these would ever end.

reply("(max_size)", [],
      raw([ "HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n",
            call(endless(Packed)) ])) :-
    bulk_text([100_000*"0000000000"], Zeros),
    gzip_bytes(Zeros, Packed).
reply("(max_time)", ['--max-time=0.5'],
      raw(["HTTP/1.1 200 OK\r\n\r\n", call(drip)])).
reply("(timeout)", ['--timeout=0.2'], stall).
reply("(max_redirect)", [], redirect('/again')).
reply("(max_url_length)", [], redirect(Long)) :-
    bulk_text([7000*"0123456789"], Long).
reply("headers are over 256 KB", [],
      raw(["HTTP/1.1 200 OK\r\n", call(endless(Line))])) :-
    bulk_text(["X-More: ", 20*"0123456789", "\r\n"], Line).

endless(Part, Out) :-
    string_length(Part, Length),
    Count is 65_536 // Length + 1,
    findall(Part, between(1, Count, _), Parts),
    atomics_to_string(Parts, Block),
    repeat,
    write(Out, Block),
    fail.

drip(Out) :-
    repeat,
    write(Out, x),
    flush_output(Out),
    sleep(0.05),
    fail.

%   just_over(?Option, ?Goal)
%
%   Goal is past a default, and within what Option allows.

just_over(max_nesting(2100), feed_read(string(Text), _)) :-
    bulk_text(["<rss><channel>", 2050*"<a>", 2050*"</a>", "</channel></rss>"],
              Text).
just_over(max_attributes(inf), feed_read(string(Text), _)) :-
    bulk_text(["<rss><channel", 4100*" a~d=''", "/></rss>"], Text).
just_over(max_expansion(20_000_000), feed_read(string(Text), _)) :-
    bulk_text([ "<!DOCTYPE rss [<!ENTITY a '", 10_000*"0123456789", "'>]>",
                "<rss><channel><a>", 170*"&a;", "</a></channel></rss>" ], Text).
just_over(max_names(300_000), feed_read(string(Text), _)) :-
    bulk_text(["<rss><channel><a>", 250_001*"<e~d/>", "</a></channel></rss>"],
              Text).

:- begin_tests(limits).

test(in_a_file, forall(document(Limit, Command, Name, Parts))) :-
    with_document(Name, Parts, File, capped(300, [Command, File], Run)),
    named(Limit, Words),
    refusal(Run, Name, Words).

test(in_a_file_without_end) :-
    capped(900, [tree, '/dev/zero'], Run),
    refusal(Run, '/dev/zero', "(max_size)").

test(in_a_reply, forall(reply(Words, Flags, Reply))) :-
    with_server([_-Reply], Base, capped(900, [read, Base|Flags], Run)),
    refusal(Run, Base, Words).

test(raised, forall(just_over(Option, Goal))) :-
    functor(Option, Limit, 1),
    catch(( call(Goal, []), fail ), error(limit_error(Limit, _), _), true),
    call(Goal, [Option]).

test(documented, forall(trawl_messages:limit(Name, _, _))) :-
    option_value(Name, [], Default),
    project_file('docs/limits.md', File),
    read_file_to_string(File, Page, []),
    format(string(Digits), "~I", [Default]),
    atomic_list_concat(Groups, '_', Digits),
    atomic_list_concat(Groups, ',', Written),
    format(string(Row), "| `~w` | ~w |", [Name, Written]),
    contains(Page, Row).

:- end_tests(limits).

:- module(bench_inputs,
          [ with_bench/2,               % +Options, :Goal
            with_inputs/2               % +Inputs, :Goal
          ]).
:- use_module(library(apply)).
:- use_module(library(filesex)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(redis)).
:- use_module(support(servers)).
:- use_module(documents).

/*  The files and servers that rows need, named by environment variables.
    Files that are slow to make are kept in build/bench.
*/

:- meta_predicate
    with_bench(+, 0),
    with_inputs(+, 0).

with_bench(Options, Goal) :-
    forall(place(Variable, Relative),
           ( project_file(Relative, Path), setenv(Variable, Path) )),
    setenv('PYTHON', '/usr/bin/python3'),
    setenv('MIME', '/usr/share/mime/packages/freedesktop.org.xml'),
    forall(option(corpus(Corpus), Options),
           ( absolute_file_name(Corpus, Folder), setenv('CORPUS', Folder) )),
    getenv('IN', In),
    make_directory_path(In),
    with_output_to(string(Config), nginx_config),
    with_nginx(In, Base, ( setenv('BASE', Base), Goal ),
               [config(Config), log(false)]).

place('IN',      'build/bench').
place('LOG',     'build/bench/access.log').
place('TRAWL',   'build/trawl').
place('LIBRARY', prolog).
place('JOBS',    'tests/bench/jobs.pl').
place('PEERS',   'tests/bench/peers').

% /tree/N/p is a site N levels deep, in which each page has ten children.
nginx_config :-
    getenv('LOG', Log),
    format('access_log "~w"; sendfile on; tcp_nopush on;~n', [Log]),
    format('location /tree/ { default_type text/html; access_log off; \c
            return 200 "<title>Leaf</title><a href=p>Top</a>"; }~n'),
    % Includes make nginx leave out the length.
    format('location /endless/ { default_type text/html; ssi on; ssi_types *; \c
            try_files /endless =404; access_log off; }~n\c
            location /endless/audio { default_type audio/mpeg; ssi on; \c
            ssi_types *; try_files /endless =404; access_log off; }~n'),
    forall(between(4, 6, Levels),
           ( Inner is Levels - 1,
             format('location ~~ "^/tree/~d/(?<page>p[0-9]{0,~d})$" { \c
                     default_type text/html; access_log off; \c
                     return 200 "~@"; }~n',
                    [Levels, Inner, child_links('${page}')])
           )).

child_links(Parent) :-
    forall(between(0, 9, Digit),
           format('<a href=~w~d>Child</a>', [Parent, Digit])).

%   Fails if an input is not to be had.

with_inputs([], Goal) :-
    call(Goal).
with_inputs([redis|Inputs], Goal) :-
    !,
    with_redis(URL, ( setenv('REDIS', URL), with_inputs(Inputs, Goal) )).
with_inputs([slow_hosts|Inputs], Goal) :-
    !,
    slow_hosts(128, [], with_inputs(Inputs, Goal)).
with_inputs([Input|Inputs], Goal) :-
    make(Input),
    with_inputs(Inputs, Goal).

slow_hosts(0, Seeds, Goal) :-
    !,
    atomic_list_concat(Seeds, ' ', Words),
    setenv('SLOW_HOSTS', Words),
    call(Goal).
slow_hosts(Count, Seeds, Goal) :-
    format(atom(Address), '127.0.1.~d', [Count]),
    with_output_to(string(Links), forall(between(1, 6, P), child_links(P))),
    Left is Count - 1,
    with_server(['/robots.txt'-status(404), _-after(0.25, html(Links))], Base,
                slow_hosts(Left, [Base|Seeds], Goal),
                [address(Address)]).

make(feed(Megabytes)) :-
    Bytes is Megabytes * 1_000_000,
    kept('feed-~d.xml'-[Megabytes], write_large_feed(Bytes)).
make(page(Megabytes)) :-
    Bytes is Megabytes * 1_000_000,
    kept('page-~d.html'-[Megabytes], write_page(Bytes, 1_000_000)).
make(links(Count)) :-
    kept('links-~d.html'-[Count],
         forall(between(1, Count, Number),
                format('<a href="/item/~d">Item ~d</a>~n', [Number, Number]))).
make(endless) :-                        % sparse, so it takes no room
    shell_line('truncate -s 100G $IN/endless', []).
make(site) :-
    forall(between(0, 4999, Number),
           kept('site/~d.html'-[Number], write_site_page(Number, 5000))).
make(archive) :-                        % ten copies of the site, by wget
    make(site),
    shell_line('[ -s $IN/large.records ] || { \c
                wget -q -r -l inf --delete-after \c
                     -P $IN/mirror --warc-file $IN/one $BASE/site/0.html; \c
                for n in $(seq 10); do cat $IN/one.warc.gz; done \c
                    >$IN/large.warc.gz; \c
                zcat $IN/large.warc.gz | grep -ac ^WARC-Record-ID \c
                    >$IN/large.records; }', []).
make(subscriptions(Count)) :-
    forall(between(1, Count, Number),
           kept('feeds/~d.xml'-[Number], write_feed(30))),
    shell_line('seq -f "$BASE/feeds/%g.xml" ~d >$IN/feeds-~d.txt',
               [Count, Count]).
make(stored(Count)) :-                  % of 50 feeds, which now list 30 each
    make(subscriptions(50)),
    format(atom(Name), 'stored-~d.db', [Count]),
    getenv('IN', In),
    directory_file_path(In, Name, File),
    (   exists_file(File)
    ->  true
    ;   Dropped is Count // 50 - 30,
        flag(bench_serial, _, 100_000), % apart from those that are listed
        shell_line('rm -f $IN/new.db*', []),
        forall(between(1, 50, Number),
               ( kept('past/~d.xml'-[Number], write_feed(Dropped)),
                 shell_line('$TRAWL update --state $IN/new.db $IN/past/~d.xml \c
                             && rm $IN/past/~d.xml', [Number, Number])
               )),
        shell_line('mv $IN/new.db $IN/~w', [Name])
    ),
    shell_line('sqlite3 $IN/~w "UPDATE feed \c
                SET url = \'$BASE/feeds/\' || id || \'.xml\'" && \c
                $TRAWL update --feeds $IN/feeds-50.txt --state $IN/~w',
               [Name, Name]).
make(pages) :-
    getenv('CORPUS', _),
    !,
    linked(pages,
           'swipl -p library=$LIBRARY $JOBS -- readable $CORPUS/pages/*').
make(pages) :-
    forall(between(1, 70, Number),
           kept('made/~d.html'-[Number], write_page(150_000, 1_000_000))),
    linked(pages, 'ls $IN/made/*').
make(real_pages) :-
    getenv('CORPUS', _).
make(articles) :-
    getenv('CORPUS', _),
    shell_line('mkdir -p $IN/articles; \c
                for page in $CORPUS/articles/*.gz; do \c
                    zcat "$page" >$IN/articles/$(basename "$page" .gz); \c
                done', []).
make(real_feeds) :-
    getenv('CORPUS', _),
    linked('real-feeds', '$PYTHON $PEERS/items.py --readable $CORPUS/feeds/*').
make(utf8_feeds) :-                     % sfeed reads no other encoding
    getenv('CORPUS', _),
    linked('utf8-feeds',
           'for feed in $CORPUS/feeds/*; do \c
                iconv -f UTF-8 "$feed" >/dev/null 2>&1 && \c
                ! head -c 200 "$feed" \c
                    | grep -aiP "encoding=.(?!utf-?8)" >/dev/null && \c
                sfeed <"$feed" | grep . >/dev/null && echo "$feed"; \c
            done'),
    shell_line('cat $IN/utf8-feeds/* >$IN/utf8-feeds.xml', []).
make(sax) :-
    shell_line('cc -O2 -o $IN/sax $PEERS/sax.c \c
                $(pkg-config --cflags --libs libxml-2.0)', []).
make(empty_state) :-
    shell_line('swipl -q -g "nl, halt" -o $IN/empty -c /dev/null', []).

linked(Folder, Listing) :-
    shell_line('rm -rf $IN/~w; mkdir $IN/~w; \c
                ~w 2>/dev/null | xargs -d "\\n" ln -s -t $IN/~w',
               [Folder, Folder, Listing, Folder]).

kept(Format-Arguments, Writer) :-
    format(atom(Name), Format, Arguments),
    getenv('IN', In),
    directory_file_path(In, Name, File),
    (   exists_file(File)
    ->  true
    ;   file_directory_name(File, Folder),
        make_directory_path(Folder),
        term_hash(Name, Seed),
        set_random(seed(Seed)),
        atom_concat(File, '.part', Part),
        setup_call_cleanup(tell(Part), Writer, told),
        rename_file(Part, File)
    ).

shell_line(Format, Arguments) :-
    format(atom(Line), Format, Arguments),
    (   shell(Line)
    ->  true
    ;   throw(error(process_error(Line, failed), _))
    ).

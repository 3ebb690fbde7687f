/*  Links that are not what they seem.
*/
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(sha)).
:- use_module(library(trawl)).
:- use_module(support(crawls)).
:- use_module(support(programs)).
:- use_module(support(servers)).

hash(Hash) :-
    flag(hashes, Number, Number + 1),
    atom_number(Text, Number),
    sha_hash(Text, Bytes, []),
    hash_atom(Bytes, Long),
    sub_atom(Long, 0, 32, _, Hash).

fresh_sessions(Template, Request, Reply) :-
    findall(Link,
            ( member(Path, [/, '/a', '/b', '/a']),
              hash(Hash),
              format(atom(Link), Template, [Path, Hash])
            ),
            Links),
    anchors(Links, Request, Reply).

latin1(reply(200, ['Content-Type'-'text/html'],
             "<a href='caf\xE9\.html'></a><a href='?q=\xE9\'></a><a href=a>")).

:- begin_tests(links).

test(a_session_id_makes_no_page,
     [ forall(( member(Template, [ '~w?sid=~w', '~w;jsessionid=~w.node1',
                                   '~w?PHPSESSID=~w#top', '~w?SessionID=~w'
                                 ]),
                member(Depth, [inf, 5])
              )),
       Count-Reasons == 3-[session_id]
     ]) :-
    asked(['/robots.txt'-status(404), _-call(fresh_sessions(Template))],
          [max_pages(50), max_depth(Depth)], Targets, Skips),
    length(Targets, Count),
    setof(Reason, URL^member(URL-Reason, Skips), Reasons).

test(other_parameters_still_count, Count == 5) :-
    findall(Link,
            ( member(Page, [1, 1, 2]), member(Order, [first, last]), hash(Hash),
              (   Order == first
              ->  format(atom(Link), 'a?sid=~w&p=~d', [Hash, Page])
              ;   format(atom(Link), 'b?p=~d&sid=~w', [Page, Hash])
              )
            ),
            Links),
    asked(['/'-call(anchors(Links))], [], Targets),
    length(Targets, Count).

test(a_real_id_is_a_page, Count == 9) :-
    maplist(hash, [A, B]),
    maplist(atom_concat('s?id='), [A, B], Hashed),
    asked(['/'-call(anchors([ 's?sid=7', 's?sid=8',
                              's?sid=5f8d0d55b54764421b7156c1',
                              's?sid=5f8d0d55b54764421b7156c2',
                              's?session=opening-keynote-and-welcome-2024',
                              's?session=closing-keynote-and-welcome-2024'
                            | Hashed
                            ]))], [], Targets),
    length(Targets, Count).

test(a_redirect_that_adds_a_session_id, Title == "In") :-
    with_server(['/;jsessionid=1A'-html("<title>In</title>"),
                 '/'-redirect('/;jsessionid=1A')], Base,
                pages(Base, [], [Page])),
    Title = Page.title.

test(a_refresh_header,
     [ forall(( member(Header, ['0; url=/home', "5;URL='home'", '0, home']),
                member(Options, [[], [headers(false), links(false)]])
              )),
       Targets == [/, '/home']
     ]) :-
    asked(['/'-headers(['Refresh'-Header], html("<base href=/other/>"))],
          Options, Targets).

test(a_refresh_with_no_url, Targets == [/]) :-
    asked(['/'-headers(['Refresh'-30], html(""))], [], Targets).

test(a_hidden_mail_address,
     Targets-Skips == [/]-['/cdn-cgi/l/email-protection'-email_protection]) :-
    asked(['/'-call(anchors(['/cdn-cgi/l/email-protection#1a2b']))], [],
          Targets, Skips).

test(a_link_that_did_not_decode, Targets == [/, '/a']) :-
    latin1(Reply),
    with_server(['/'-Reply, '/a'-html("")], Base,
                ( trawl([crawl, Base], run(0, _, Errors)),
                  fetched(Base, Targets)
                )),
    lines(Errors, [Warning, Summary]),
    assertion(contains(Warning, "bytes that are not UTF-8")),
    assertion(contains(Warning, "--encoding")),
    assertion(contains(Summary, "2 encoding")).

test(the_same_with_its_encoding, true(memberchk('/caf%C3%A9.html', Targets))) :-
    latin1(Reply),
    asked(['/'-Reply], [encoding('windows-1252')], Targets).

test(a_replacement_character_that_is_meant, Targets == [/, '/%EF%BF%BD']) :-
    asked(['/'-call(anchors(['\uFFFD']))], [], Targets).

:- end_tests(links).

:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/html)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/secrets)).
:- use_module(library(trawl/url)).
:- use_module(library(trawl/url/parts)).

base('http://a.test/b/c/d?q#f').

%   resolves(Reference, URL), against that base.

resolves('g',              'http://a.test/b/c/g').
resolves('./g/',           'http://a.test/b/c/g/').
resolves('/g',             'http://a.test/g').
resolves('//g.test',       'http://g.test/').
resolves('',               'http://a.test/b/c/d?q').
resolves('#g',             'http://a.test/b/c/d?q#g').
resolves('?y',             'http://a.test/b/c/d?y').
resolves('..',             'http://a.test/b/').
resolves('../../../../g',  'http://a.test/g').
resolves('g/%2E%2e/h/.',   'http://a.test/b/c/h/').
resolves('..g/.h/...',     'http://a.test/b/c/..g/.h/...').
resolves('g//../h',        'http://a.test/b/c/g/h').
resolves('g?x/../y#/../z', 'http://a.test/b/c/g?x/../y#/../z').
resolves('http:g',         'http://a.test/b/c/g').
resolves('https:g',        'https://g/').
resolves(' \tg\n h\r\n',   'http://a.test/b/c/g%20h').
resolves('\\g\\h?\\',      'http://a.test/g/h?\\').
resolves('\\\\g.test\\h',  'http://g.test/h').
resolves('é?é\'#é\'',      'http://a.test/b/c/%C3%A9?%C3%A9%27#%C3%A9\'').
resolves('a\x0\b',         'http://a.test/b/c/a%00b').
resolves('1:2',            'http://a.test/b/c/1:2').

unaltered('http://a.test/i.php?/t/7/&z=1&a').
unaltered('http://a.test/a%2Fb%2f%7E%zz%?%26=+&&#').
unaltered('http://a.test//a//[b]|;c=^1?').
unaltered('http://a.test./').
unaltered('http://r3---sn_a.-b.test/').
unaltered('http://me:pw@a.test:8080/').
unaltered('mailto:Desk@A.test?subject=a b').
unaltered('javascript:show("../é")').
unaltered('ftp://A.test/x/../y').

host('A.TEST:80',             'a.test').
host('a.test:',               'a.test').
host('a.test:0443',           'a.test:443').
host('%61.test',              'a.test').
host('Bücher.test',           'xn--bcher-kva.test').
host('straße.test',           'xn--strae-oqa.test').
host('r3---sn.bücher。test',  'r3---sn.xn--bcher-kva.test').
host('☃.test',                'xn--n3h.test').
host('-bücher.test',          'xn---bcher-4ya.test').
host('faß-.test',             'xn--fa--6ka.test').
host('ab--é.test',            'xn--ab---epa.test').
host('é!$&+.test',            'xn--!$&+-9oa.test').
host('é0_⑩-.test',            'xn--0_10--9ra.test').
host('a_😀-.test',            'xn--a_--sh33b.test').
host('0x7f.1',                '127.0.0.1').
host('0300.0250.0.1.',        '192.168.0.1').
host('2130706433',            '127.0.0.1').
host('[0:0::0:1]',            '[::1]').
host('[1:0:0:2:0:0:0:3]:81',  '[1:0:0:2::3]:81').
host('[1:0:2:3:4:5:6:7]',     '[1:0:2:3:4:5:6:7]').
host('[::FFFF:10.0.0.1]',     '[::ffff:a00:1]').
host(':@a.test',              'a.test').
host('me@x:p:w@a.test',       'me%40x:p%3Aw@a.test').

no_host(Host) :-
    member(Host, [ '', 'me@', ':80', 'a b', 'a%20b', 'a%00', 'a%ff', 'a.test:x',
                   'a.test:65536', '1.2.3.256', '1.2.3.4.5', '4294967296',
                   'a.09', '[::1', '[1::2::3]', '[::1]x', '[a.test]', 'a／b'
                 ]).

:- begin_tests(url_resolve).

test(reference, [forall(resolves(Reference, Expected)), URL == Expected]) :-
    base(Base),
    url_resolve(Reference, Base, URL).
test(unaltered, [forall(unaltered(Written)), URL == Written]) :-
    base(Base),
    url_resolve(Written, Base, URL).
test(host, [forall(host(Written, Host)), URL == Expected]) :-
    atom_concat('http://', Written, Reference),
    atomic_list_concat(['http://', Host, /], Expected),
    url_resolve(Reference, '', URL).
test(no_host, [forall(no_host(Host)), fail]) :-
    atom_concat('http://', Host, Reference),
    url_resolve(Reference, '', _).
test(never_another_host) :-
    \+ url_resolve('http://ß😀/', '', 'http://xn--ss-oo82a/').
test(base_without_path, URL == 'http://e.test/page.html') :-
    url_resolve("page.html", "http://e.test", URL).
test(no_base, fail) :-
    url_resolve('page.html', '', _).
test(bad_base, fail) :-
    url_resolve('page.html', 'e.test/', _).
test(file_base, URLs == [ 'file:///site/b%20c.html', 'file:///x',
                          'file:///site/en/a.html#top', 'file://host/y'
                        ]) :-
    maplist([Reference, URL]>>url_resolve(Reference, 'file:///site/en/a.html',
                                          URL),
            ['../b c.html', '/x', '#top', '//host/y'], URLs).
test(base_without_hierarchy, fail) :-
    url_resolve(g, 'mailto:desk@a.test', _).
test(a_scheme_cannot_hide, URL == 'javascript:a%1B%C2%9Bb') :-
    url_resolve('\x1\ Java\nScript:a\e\x9B\b', 'http://a.test/', URL).
test(bound_result, fail) :-
    url_resolve(g, 'http://a.test/', 'http://a.test/h').
test(unbound, error(instantiation_error)) :-
    url_resolve(_, '', _).
test(not_text, error(type_error(_, f(x)))) :-
    url_resolve(g, f(x), _).

:- end_tests(url_resolve).


part(scheme,           https).
part(user,             me).
part(password,         pw).
part(host,             'www.example.co.uk').
part(port,             443).
part(path,             '/%7ea').
part(query,            'b=1').
part(fragment,         c).
part(target,           '/%7ea?b=1').
part(origin,           'https://www.example.co.uk').
part(domain,           'example.co.uk').
part(without_fragment, 'https://me:pw@www.example.co.uk/%7ea?b=1').
part(canonical,        'https://www.example.co.uk/~a?b=1').

domain('a.b.example.org.', 'example.org').
domain('x.desk.github.io', 'desk.github.io').
domain(localhost,          localhost).
domain('10.1.2.3',         '10.1.2.3').
domain('[::1]',            '[::1]').

same_page('/%7e%41', '/~A').
same_page('/%c3%a9', '/é').
same_page('/a|b?{',  '/a%7cb?%7B').
same_page('/^',      '/%5E').
same_page('/a#b',    '/a').

other_page('/a%2Fb',    '/a/b').
other_page('/?a=1%262', '/?a=1&2').
other_page('/?a&b',     '/?b&a').
other_page('/%2541',    '/%41').
other_page('/a/',       '/a').

key(Target, Key) :-
    atom_concat('http://a.test', Target, URL),
    url_part(canonical, URL, Key).

:- begin_tests(url_part).

test(part, [forall(part(Part, Expected)), Value == Expected]) :-
    url_part(Part, 'https://me:pw@www.example.co.uk/%7ea?b=1#c', Value).
test(absent, [forall(member(Part, [user, password, query, fragment])), fail]) :-
    url_part(Part, 'http://a.test/', _).
test(port_in_origin, Origin-Port == 'http://[::1]:81'-81) :-
    url_part(origin, 'http://[::1]:81/a', Origin),
    url_part(port, 'http://[::1]:81/a', Port).
test(other_scheme, Values == [redis, pw, 'db.test', '/2']) :-
    maplist([Part, Value]>>url_part(Part, 'redis://:pw@db.test:1/2', Value),
            [scheme, password, host, path], Values).
test(domain, [forall(domain(Host, Expected)), Domain == Expected]) :-
    atom_concat('http://', Host, URL),
    url_part(domain, URL, Domain).
test(same_page, [forall(same_page(A, B)), KeyA == KeyB]) :-
    key(A, KeyA),
    key(B, KeyB).
test(other_page, [forall(other_page(A, B)), true(KeyA \== KeyB)]) :-
    key(A, KeyA),
    key(B, KeyB).

:- end_tests(url_part).


hidden('http://me:secret@a.test/x',        'http://me@a.test/x').
hidden(' HTTPS:me:secret@a.test',          ' HTTPS:me@a.test').
hidden('http:\\\\me:secret@a.test',        'http:\\\\me@a.test').
hidden('http://me:sec@ret@a.test/@desk',   'http://me@a.test/@desk').
hidden('http://me:sec/ret@a.test/',        'http://me@a.test/').
hidden('http://me:#sec?ret@a.test/',       'http://me@a.test/').
hidden('http://me@b.test:sec/ret@a.test/', 'http://me@b.test@a.test/').
hidden('http://me:sécret@bad host/',       'http://me@bad host/').
hidden('http://me:secret@[::1]:81/',       'http://me@[::1]:81/').
hidden('http//me:secret@a.test/',          'http//me@a.test/').
hidden('//me:secret@a.test/',              '//me@a.test/').
hidden('me:secret@a.test/feed',            'me@a.test/feed').
hidden('feed:https://me:secret@a.test/',   'feed:https://me@a.test/').
hidden('redis://:secret@a.test:1/0',       'redis://@a.test:1/0').
hidden('redis://me:12/34@a.test',          'redis://me@a.test').
hidden('http://secret@a.test:1/@desk',     'http://a.test:1/@desk').
hidden('https://secret:@a.test/',          'https://a.test/').

has_no_password(Text) :-
    member(Text, [ '', 'feeds.txt', '/tmp/a:b@c.xml', 'logo@2x.png',
                   'file:///a:b@c', 'mailto:desk@a.test', 'desk@a.test',
                   'http://a.test:8080/@desk', 'http://[::1]/a:b@c',
                   'https://a.test/?to=mailto:desk@a.test', 'a.test:81/@desk'
                 ]).

:- begin_tests(url_without_secret).

test(hidden, [forall(hidden(Text, Expected)), Safe == Expected]) :-
    url_without_secret(Text, Safe).
test(as_written, [forall(has_no_password(Text)), Safe == Text]) :-
    atom_string(Text, String),
    url_without_secret(String, Safe).

test(in_a_message, [forall(hidden(URL, _)), fail]) :-
    member(Template, ['~w', 'see "~w": no', '(~w,http://secret@b.test)']),
    format(string(Said), Template, [URL]),
    message_text(trawl(about(name, Said)), Text),
    member(Secret, ["cret", "sec", "12/34"]),
    sub_string(Text, _, _, _, Secret).
test(the_rest_of_a_message_stays, Safe == Text) :-
    Text = 'http://a.test:81/@desk: write to desk@a.test, at 12:30',
    text_without_secrets(Text, Safe).
test(in_links, Links-URLs == [link(URL, a, [], "")]-[URL]) :-
    URL = 'http://a.test/x?a#b',
    html_links(string("<a href='http://me:secret@a.test/x?a#b'>"), Links, []),
    text_links("at http://secret@a.test/x?a#b", URLs).

:- end_tests(url_without_secret).


written("(see http://a.test/x_(y)), or http://b.test/z.",
        ['http://a.test/x_(y)', 'http://b.test/z']).
written("[http://a.test/1](http://a.test/2) **https://a.test/3**",
        ['http://a.test/1', 'http://a.test/2', 'https://a.test/3']).
written("<http://a.test/1> \"http://a.test/2\" 'http://a.test/3','x'",
        ['http://a.test/1', 'http://a.test/2', 'http://a.test/3']).
written("Is it HTTP://A.test?! Or http://a.test's, or http://a.test,too",
        ['http://a.test/', 'http://a.test/', 'http://a.test/']).
written("http://a.test/1,http://a.test/2,3?u=http://b.test/,http://c.test/",
        [ 'http://a.test/1',
          'http://a.test/2,3?u=http://b.test/,http://c.test/'
        ]).
written("“http://a.test/é”，见http://a.test/2。 http://a.test/3…",
        ['http://a.test/%C3%A9', 'http://a.test/2', 'http://a.test/3']).
written("http://[::1]:81/a[0]=it's\r\nhttp://a.test/2#top\tx",
        ['http://[::1]:81/a[0]=it\'s', 'http://a.test/2#top']).
written("http:// and https://... and ftp://a.test and xhttp://a.test", []).
written("", []).

:- begin_tests(text_links).

test(written, [forall(written(Text, Expected)), URLs == Expected]) :-
    text_links(Text, URLs).

:- end_tests(text_links).

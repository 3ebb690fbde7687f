:- encoding(utf8).
:- module(trawl_crawl_logout,
          [ uses_session/2,             % +Rules, +Options
            has_session/1,              % +Page
            logs_out/2                  % +Page, +Link
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(unicode), [unicode_map/3]).
:- use_module(library(uri), [uri_encoded/3]).
:- use_module('../http/cookies', [jar_has_cookies/1]).
:- use_module('../options', [option_value/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(extensions, [binary_file/1]).

/** <module> Links that log out

One such link ends the session, and every page after it is a login form. So
a link that may do either is taken to log out, and not to tell how to.
*/

%!  uses_session(+Rules:dict, +Options:list) is semidet.
%
%   A crawl with these logs in, or starts with cookies.

uses_session(Rules, Options) :-
    (   get_dict(login, Rules, _)
    ;   option_value(client, Options, Client),
        jar_has_cookies(Client)
    ;   option_value(request_header, Options, Headers),
        member(Name=_, Headers),
        atomic(Name),
        downcase_atom(Name, cookie)
    ),
    !.

%!  has_session(+Page:dict) is semidet.
%
%   Page is in such a crawl.

has_session(Page) :-
    get_dict(crawl, Page, Crawl),
    get_dict(session, Crawl, true).

%!  logs_out(+Page:dict, +Link:link) is semidet.

logs_out(Page, link(URL, Tag, _, Own)) :-
    url_part(path, URL, Path),
    decoded_parts(Path, "/;", Segments),
    (   Tag == visit,
        memberchk(link(URL, a, _, Anchor), Page.links)
    ->  Text = Anchor
    ;   Text = Own
    ),
    once(( query_logs_out(URL)
         ; ( path_logs_out(Segments) ; text_logs_out(Text) ),
           \+ binary_file(URL),         % the button's icon
           \+ is_article(URL, Segments, Text)
         )).

term_expansion(words(Name, Words), Facts) :-
    findall(Fact, ( member(Word, Words), Fact =.. [Name, Word] ), Facts).
term_expansion(affixes(Words), Facts) :-        % found by their outer letters
    findall(Fact,
            (   member(Word, Words), sub_atom(Word, 0, 2, _, Start),
                Fact = prefix(Start, Word)
            ;   member(Word, Words), sub_atom(Word, _, 2, 0, End),
                Fact = suffix(End, Word)
            ),
            Facts).

%   command(?Word): it means nothing but "log out". Words are written with no
%   spaces or hyphens.

words(command,
      [ logout, logoff, signout, signoff, logmeout, signmeout, endsession,
        abmelden, ausloggen, uitloggen, afmelden, loggaut, loggut, logud,
        kirjauduulos, deconnexion, déconnexion, deconnecter, déconnecter,
        sedeconnecter, sedéconnecter, medéconnecter, cerrarsesion, cerrarsesión,
        desconectar, desconectarse, terminarsessao, terminarsessão,
        encerrarsessão, disconnetti, disconnettiti, deconectare, wyloguj,
        wylogujsie, wylogujsię, odhlasit, odhlásit, odhlásitse, odhlásiť,
        kijelentkezes, kijelentkezés, odjava, çıkışyap, cikisyap, oturumukapat,
        αποσύνδεση, đăngxuất, dangxuat, выйти, вийти, выйтиизаккаунта,
        ログアウト, サインアウト, 로그아웃, 退出登录, 登出, تسجيلالخروج, התנתק,
        התנתקות, ออกจากระบบ, लॉगआउट
      ]).

% These also mean "exit", so they count only as all of a link's text.
words(label, [salir, sair, esci, keluar, çıkış, выход, вихід, 退出, 注销, خروج]).

% What a program may put before or after a command, as in `doLogout`.
affixes([ do, my, user, account, customer, member, admin, auth, sso, saml,
          session, action, all, now
        ]).

% Under these, a site only writes about things.
words(reading, [ tag, tags, tagged, category, categories, search, questions,
                 faq, glossary, article, articles, posts, docs, documentation,
                 manual, reference, tutorial, tutorials, guides
               ]).

% Under these it does too, but each may be an application with its own login.
words(section, [ blog, wiki, news, help, support, kb, forum, forums, topic,
                 topics, thread, threads, t
               ]).

is_command(Text) :-
    squeezed(Text, Name),
    (   Rest = Name
    ;   sub_atom(Name, 0, 2, _, Start),
        prefix(Start, Before),
        atom_concat(Before, Rest, Name)
    ),
    (   Word = Rest
    ;   sub_atom(Rest, _, 2, 0, End),
        suffix(End, After),
        atom_concat(Word, After, Rest)
    ),
    command(Word).

%   /accounts/logout/, /Sign-Out.aspx, /user.logout, /wiki/Special:UserLogout

path_logs_out(Segments) :-
    member(Segment, Segments),
    names_command(Segment).

names_command(Text) :-
    split_string(Text, "./:!", "", Parts),
    member(Part, Parts),
    is_command(Part).

%   ?logout, ?action=logout, ?route=account/logout; but not ?q=logout, nor
%   ?next=/logout

query_logs_out(URL) :-
    url_part(query, URL, Query),
    decoded_parts(Query, "&;", Parameters),
    member(Parameter, Parameters),
    split_string(Parameter, "=", "", [Written|Values]),
    (   names_command(Written)
    ;   Values = [Value],
        squeezed(Written, Name),
        \+ is_quotation(Name, Value),
        names_command(Value)
    ).

is_quotation(q, Value) :-               % Drupal's is a path
    \+ sub_string(Value, _, _, _, "/").
is_quotation(Name, _) :-
    memberchk(Name, [ s, query, search, term, keyword, keywords, tag, highlight,
                      next, returnto, returnurl
                    ]).

%   "Log out", "Sign Out (jane)", "Logout [ admin ]", "Log out of all devices"

text_logs_out(Text) :-
    split_string(Text, "([", "", [Said|_]),
    squeezed(Said, Name),
    (   label(Name)
    ;   member(After, ['', now, here, everywhere, ofalldevices, ofallsessions]),
        atom_concat(Word, After, Name),
        command(Word)
    ).

is_article(_, Segments, _) :-
    below(reading, Segments, _).
is_article(_, Segments, Text) :-
    below(section, Segments, Rest),
    (   \+ path_logs_out(Rest)          % /blog/how-to-leave, as "Log out"
    ;   split_string(Text, " ", "", [_, _, _|_]),
        \+ text_logs_out(Text)          % /help/logout, as "How to log out"
    ).
is_article(URL, Segments, _) :-         % /api.html#logout
    \+ path_logs_out(Segments),
    sub_atom(URL, _, _, After, #),
    After > 0.

below(Kind, Segments, Rest) :-
    append(_, [Segment|Rest], Segments),
    Rest \== [],
    squeezed(Segment, Name),
    call(Kind, Name).

decoded_parts(Encoded, Separators, Parts) :-
    split_string(Encoded, Separators, "", All),
    exclude(==(""), All, Written),
    findall(Part, ( member(Each, Written), decoded(Each, Part) ), Parts).

decoded(Written, Text) :-
    catch(uri_encoded(query_value, Text, Written), error(_, _), Text = Written).

% string_lower/2 would go by the locale.
squeezed(Text, Name) :-
    catch(unicode_map(Text, Lower, [casefold, compose]),
          error(domain_error(_, _), _), Lower = Text),
    split_string(Lower, " \t\n\u00A0-_.!»«→›>|", "", Words),
    atomic_list_concat(Words, Name).

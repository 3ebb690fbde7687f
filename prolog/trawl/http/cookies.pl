:- module(trawl_http_cookies,
          [ jar_open/1,                 % -Jar
            must_be_jar/1,              % @Jar
            jar_has_cookies/1,          % +Jar
            jar_load/2,                 % +Jar, +File
            jar_save/2,                 % +Jar, +File
            without_replaced_cookies/4  % +Jar, +URL, +Fields0, -Fields
          ]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, partition/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../bytes', [text_utf8/2, with_newlines/2]).
:- use_module('../foreign', []).
:- use_module('../messages', [naming_source/2]).
:- use_module('../url/parts', [url_part/3]).

/** <module> Cookie jars, and their files

libcurl keeps the cookies, and decides where each is sent. It tells of each as
a line of a Netscape cookies.txt: seven fields, between tabs.

    domain  subdomains  path  secure  expiry  name  value
*/

%!  jar_open(-Jar:blob) is det.
%
%   Jar is empty. Any thread may use it, until handle_close/1.

jar_open(Jar) :-
    jar_open_(Jar).

%!  must_be_jar(@Jar:any) is det.

must_be_jar(Jar) :-
    must_be_jar_(Jar).

%!  jar_has_cookies(+Jar:blob) is semidet.

jar_has_cookies(Jar) :-
    jar_lines_(Jar, Lines),
    Lines \== [].

%!  jar_load(+Jar:blob, +File:any) is det.
%
%   @error bad_cookie_line(Number), where libcurl would skip the line.

jar_load(Jar, Spec) :-
    absolute_file_name(Spec, File, [expand(false)]),
    (   exists_directory(File)
    ->  throw(error(permission_error(open, source_sink, Spec),
                    context(_, 'Is a directory')))
    ;   true
    ),
    setup_call_cleanup(open(File, read, In, [encoding(utf8), bom(true)]),
                       read_string(In, _, Text),
                       close(In)),
    with_newlines(Text, Plain),
    split_string(Plain, "\n", "", Lines),
    foldl(load_line(Jar, Spec), Lines, 1, _).

load_line(Jar, File, Line, Number, Next) :-
    Next is Number + 1,
    split_string(Line, "", " \t\uFEFF", [Trimmed]),
    (   is_comment(Trimmed)
    ->  true
    ;   cookie_fields(Trimmed, Fields)
    ->  atomic_list_concat(Fields, '\t', Cookie),
        text_utf8(Cookie, Bytes),
        jar_add_(Jar, Bytes)
    ;   throw(error(bad_cookie_line(Number), source(File)))
    ).

is_comment("").
is_comment(Line) :-
    string_concat("#", Rest, Line),
    \+ string_concat("HttpOnly_", _, Rest).

% Tabs become spaces when a file is pasted, and an empty value is trimmed off.
cookie_fields(Line, [Domain, Below, Path, Secure, Expiry, Name, Value]) :-
    (   split_string(Line, "\t", " ", Fields)
    ;   split_string(Line, " \t", "", Words),
        exclude(==(""), Words, Fields)
    ),
    Fields = [Domain, Flag1, Path, Flag2, Time, Name|Values],
    flag_field(Flag1, Below),
    flag_field(Flag2, Secure),
    expiry_field(Time, Expiry),
    atomic_list_concat(Values, ' ', Value).

flag_field(Written, Flag) :-
    string_upper(Written, Flag),
    memberchk(Flag, ["TRUE", "FALSE"]).

% Programs write a cookie that ends with the session as 0, -1 or nothing.
expiry_field("", 0).
expiry_field(Written, Expiry) :-
    number_string(Seconds, Written),
    Expiry is max(0, truncate(Seconds)).

%!  jar_save(+Jar:blob, +File:text) is det.
%
%   Replace File with one that only its owner can read.

jar_save(Jar, File) :-
    jar_lines_(Jar, Lines),
    atomic_list_concat(["# Netscape HTTP Cookie File"|Lines], '\n', Text),
    string_concat(Text, "\n", Bytes),
    naming_source(File, write_file_(File, Bytes, true)).

%!  without_replaced_cookies(+Jar:any, +URL:atom, +Fields0:list,
%!                           -Fields:list) is det.
%
%   The cookies of the caller's own `Cookie` headers are sent in one header
%   with those of Jar, which may be `none`. Fields lacks any that the site has
%   since given a value of its own.

without_replaced_cookies(Jar, URL, Fields0, Fields) :-
    memberchk(field(cookie, _, _), Fields0),
    !,
    partition(is_cookie_field, Fields0, Given, Others),
    ( Jar == none -> Lines = [] ; jar_lines_(Jar, Lines) ),
    convlist(name_sent_to(URL), Lines, Replaced),
    findall(Cookie, kept_cookie(Given, Replaced, Cookie), Kept),
    (   Kept == []
    ->  Fields = Others
    ;   atomic_list_concat(Kept, '; ', Value),
        Fields = [field(cookie, 'Cookie', Value)|Others]
    ).
without_replaced_cookies(_, _, Fields, Fields).

is_cookie_field(field(cookie, _, _)).

kept_cookie(Fields, Replaced, Cookie) :-
    member(field(_, _, Value), Fields),
    split_string(Value, ";", " ", Cookies),
    member(Cookie, Cookies),
    split_string(Cookie, "=", " ", [Name|_]),
    Cookie \== "",
    \+ memberchk(Name, Replaced).

name_sent_to(URL, Line, Name) :-
    ( string_concat("#HttpOnly_", Cookie, Line) -> true ; Cookie = Line ),
    split_string(Cookie, "\t", "", [Domain, _, Folder, _, _, Name|_]),
    url_part(path, URL, Path),
    path_matches(Path, Folder),
    url_part(host, URL, Host),
    (   string_concat(".", _, Domain)
    ->  atom_concat('.', Host, Dotted),
        sub_atom(Dotted, _, _, 0, Domain)
    ;   split_string(Host, "", "[]", [Domain])
    ).

% As in RFC 6265: /shop takes in /shop/cart, but not /shopping.
path_matches(Path, Folder) :-
    string_concat(Folder, Rest, Path),
    (   ( Rest == "" ; string_concat(_, "/", Folder) )
    ->  true
    ;   string_concat("/", _, Rest)
    ).

:- module(trawl_options,
          [ option/5,           % ?Group, ?Name, ?Type, ?Default, ?Help
            option_value/3,     % +Key, +Options, -Value
            option_values/3,    % +Keys, +Options, -Dict
            refuse_options/3,   % +Predicate, +Groups, +Options
            without_options/3   % +Groups, +Options, -Rest
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(error), [must_be/2, domain_error/2, existence_error/2]).
:- use_module(library(lists), [member/2]).

/** <module> Every option, with its type, default and help

The library, the flags, --help and the man page all read this one table.
A key is the name of an option, or Group:Name where groups share a name.
*/

%!  option(?Group:atom, ?Name:atom, ?Type:term, ?Default:any,
%!         ?Help:string) is nondet.
%
%   Default is `-` if there is none, or if it depends on the circumstances.
%   Type is one of must_be/2 or of base_type/2, or else:
%
%     - limit(Type), which `inf` or `infinite` lifts
%     - many(Type), which may be repeated, and whose value is a list
%     - out(Type), which the predicate binds

% Any request
option(request, client, any, -,
       "Share the connections and cookies of this client").
option(request, request_header, many(header), -,
       "Send this to the sources' own origins").
option(request, cookie_file, input_file, -,
       "Send the cookies in this Netscape cookies.txt").
option(request, cookies, boolean, true,
       "Keep cookies, and send them").
option(request, authorization, compound, -,
       "Log in with basic(User, Password) or bearer(Token)").
option(request, user_agent, name, -,
       "Give servers this name").
option(request, method, atom, -,
       "Use this method, not GET or POST").
option(request, post, any, -,
       "Send this body").
option(request, range, compound, -,
       "Ask for bytes(From, To) only").
option(request, proxy, any, -,
       "Go through this proxy, not the environment's").
option(request, proxy_authorization, compound, -,
       "Log in to the proxy with basic(User, Password)").
option(request, bypass_proxy, boolean, false,
       "Use no proxy").
option(request, cacert_file, input_file, -,
       "Trust these certificate authorities, not the system's").
option(request, private_addresses, boolean, true,
       "Let the caller's own URL be on a private network").
option(request, via, url, -,
       "Fetch the URL as if this one had redirected to it").
option(request, redirect, boolean, true,
       "Follow redirects").
option(request, max_redirect, limit(nonneg), 10,
       "Refuse a longer chain of redirects").
option(request, max_url_length, limit(bytes), 65_536,
       "Refuse a URL that is longer").
option(request, timeout, limit(timeout), 30,
       "Give up on a server that is silent this long").
option(request, retries, nonneg, 2,
       "Try this many more times after a transient error").
option(request, max_retry_wait, limit(seconds), 10,
       "Wait for no longer Retry-After").
option(request, warc, file, -,
       "Record each request and response in this WARC file").
option(request, replay, many(archive), -,
       "Answer from this WARC file, and open no connection").

% What the reply to a single request was
option(reply, status_code, out(integer), -,
       "The status, which is then never an error").
option(reply, final_url, out(atom), -,
       "Where the redirects led").
option(reply, header, out(atomic), -,
       "The value of one header, as header(Name, Value)").
option(reply, headers, out(list), -,
       "Each header, as Name(Value)").
option(reply, size, out(integer), -,
       "The size of the body, if the server says").

% A document that is read whole
option(document, max_size, limit(bytes), 268_435_456,
       "Refuse a document that is larger").
option(document, max_time, limit(timeout), 120,
       "Refuse a document that takes longer to arrive").

% Many transfers at once
option(parallel, concurrency, positive_integer, 64,
       "Transfers at once").
option(parallel, host_concurrency, positive_integer, 4,
       "Transfers at once to one host").

% Any source
option(source, base_url, url, -,
       "Resolve relative links as if the page were here").
option(source, encoding, label, -,
       "Decode it so, whatever it declares").
option(source, warnings, out(list), -,
       "The warnings, which are then not printed").

% XML and HTML
option(terms, cdata, oneof([atom, string]), atom,
       "The type of text").
option(terms, attribute_value, oneof([atom, string]), atom,
       "The type of attribute values").
option(xml, dialect, oneof([xml, xmlns]), xml,
       "Whether names have prefixes or namespaces").
option(xml, space, oneof([preserve, strict, sgml, default, remove]), preserve,
       "What becomes of white space").
option(xml, keep, list, [],
       "For each Parent-Children, build only those children").
option(xml, bulk, pair, []-[],
       "Parents-Children whose long text may stay bytes").
option(xml, recover, boolean, false,
       "Repair XML that is ill-formed").
option(xml, whole, list(atom), [],
       "Elements that a repair leaves out if they are cut short").
option(xml_limits, max_nesting, limit(nonneg), 2_048,
       "Refuse deeper nesting").
option(xml_limits, max_attributes, limit(nonneg), 4_096,
       "Refuse an element with more attributes").
option(xml_limits, max_expansion, limit(bytes), 16_777_216,
       "Refuse entities that add more").
option(xml_limits, max_names, limit(nonneg), 250_000,
       "Refuse a document with more different names").
option(html, fragment, atom, -,
       "Read the source as the content of this element").
option(html, max_copies, limit(nonneg), 1_000_000,
       "Refuse to copy more elements to mend misnested tags").
option(links, max_link_growth, limit(bytes), 67_108_864,
       "Refuse links that grow by more when made absolute").

% Forms
option(form, form, selector, -,
       "Submit a form that matches this selector").
option(form, button, selector, -,
       "Press this submit button, or with false none").
option(form, extra_fields, any, [],
       "Set these fields too, as a script would").

% Drawing a tree
option(drawing, output, any, -,
       "Write here, not to the current output").
option(outline, max_text, limit(positive_integer), inf,
       "Shorten each text to this length").
option(graph, max_text, limit(positive_integer), 40,
       "Shorten each text to this length, as dot does").

% Rules
option(rules, rules, rules, -,
       "Apply the Prolog rules in this file").

% Feeds
option(feed, fields, list(atom), -,
       "Give items only these keys").
option(feed, recover, boolean, true,
       "Repair a feed that is ill-formed").
option(full_text, full_text, boolean, -,
       "Fill each item with the article at its link").
option(feeds, on_progress, closure(2), -,
       "Call this with the number of sources that are done, and of all").
option(feeds, subscriptions, list(dict), [],
       "Give feeds the names and folders that these have").
option(feeds, untitled_fields, list(atom), -,
       "Give items these keys, if one of their feed has no title").
option(filter, since, time, -,
       "Only items from this date or age on: 36h, 2w").
option(filter, match, many(text), -,
       "Only items with this text, in any case").
option(filter, tag, many(tag), -,
       "Only items that the rules give this tag").
option(filter, sort, oneof([newest, oldest]), -,
       "Sort items by date").
option(filter, limit, limit(nonneg), inf,
       "At most this many items of each feed").
option(filter, duplicates, boolean, true,
       "Show an item in every feed that has it (off for new)").

% The reader
option(reader, state, file, 'feeds.db',
       "Where items are stored, beside the list").
option(select, feed, many(name), -,
       "Only this feed, by name or URL").
option(select, folder, many(name), -,
       "Only the feeds in this folder").
option(stored, search, text, -,
       "Only items with these words and phrases").
option(stored, number, nonneg, -,
       "Only the item with this number").
option(stored, read, boolean, -,
       "Only items that are read, or only those that are not").
option(stored, starred, boolean, -,
       "Only items that are starred").
option(stored, limit, limit(nonneg), inf,
       "At most this many items").
option(update, failures, out(list), -,
       "The errors to report, which are then not printed").
option(download, directory, directory, '.',
       "Keep a folder for each show in this one").
option(download, limit, limit(nonneg), 1,
       "This many of the newest episodes of each show").
option(prune, before, time, -,
       "Items from before this date or age: 90d, 1y").
option(poll, force, boolean, false,
       "Ask for every feed, whatever its server said").
option(poll, leftovers, boolean, false,
       "Also give the unseen items of a feed that fails").
option(poll, skip_empty, boolean, false,
       "Give no result for a feed that has nothing unread").
option(list, skipped, out(nonneg), -,
       "How many lines of the list were left out").
option(import, listed, out(list), -,
       "The feeds that the list had already").
option(subscribe, name, text, -,
       "List it under this name, not its title").
option(subscribe, folder, folder, [],
       "List it in this folder").
option(subscribe, others, out(list), -,
       "The other feeds that the page names").
option(subscribe, force, boolean, false,
       "List it without reading it").

% Crawls
option(crawl, scope, oneof([host, domain, prefix, any]), host,
       "Which links to follow").
option(crawl, max_depth, limit(nonneg), inf,
       "Go no more than N links from a seed").
option(crawl, max_pages, limit(nonneg), inf,
       "Stop after N pages").
option(crawl, sitemaps, boolean, false,
       "Also fetch what the sites' sitemaps list").
option(crawl, assets, boolean, false,
       "Also fetch images, styles, scripts and linked files").
option(crawl, check_links, boolean, false,
       "Ask for the status of each link that is not followed").
option(crawl, offsite, boolean, true,
       "If false, check no link that leads out of the scope").
option(crawl, robots, boolean, true,
       "Obey robots.txt").
option(crawl, delay, between(0.0, 1.0e9), 0,
       "Wait this long between requests to a host").
option(crawl, max_wait, limit(seconds), 600,
       "Give up on a host that is down, or asks to wait, longer").
option(crawl, max_variants, limit(nonneg), 250_000,
       "Queries to try on one path").
option(crawl, max_repeats, limit(nonneg), 3,
       "Times that a path may repeat a step").
option(crawl, max_link_length, limit(bytes), 2_048,
       "Skip a link that is longer").
option(crawl, links, boolean, true,
       "Give each page its links").
option(crawl, body, boolean, true,
       "Give each page its body").
option(crawl, headers, boolean, true,
       "Give each page its headers").
option(crawl, on_summary, closure(2), -,
       "Call this with the stage of the crawl, and its summary").
option(crawl, before_commit, many(closure(0)), -,
       "Call this before pages are stored as done").
option(crawl, on_skip, closure(2), -,
       "Call this with each URL that is skipped, and the reason").
option(crawl, previous, many(archive), -,
       "Say what has changed since this WARC file").
option(crawl, on_redirect, many(closure(2)), -,
       "Call this with each URL that redirects, and its target").
option(crawl, explain, boolean, false,
       "For each page that gives no record, say why").
option(crawl, state, place, -,
       "Keep the crawl in this file, or share it at redis://").
option(crawl, name, name, default,
       "Tell this crawl from others in one Redis").
option(crawl, lease_time, between(0.1, 1.0e9), 15,
       "Take a silent worker's hosts after this long").
option(crawl, state_timeout, limit(timeout), 30,
       "Give up on a Redis server that is silent this long").

% Archives
option(records, body, boolean, true,
       "Give each record its block").
option(revisits, originals, many(archive), -,
       "Take the bodies of revisits from this WARC file too").

% Display
option(display, format, atom, text,
       "How to write the results").
option(display, long, boolean, false,
       "Add each item's date, link and summary").
option(display, width, positive_integer, -,
       "Wrap summaries to this many columns").
option(display, color, boolean, -,
       "Use colour").
option(display, hyperlinks, boolean, -,
       "Make titles links that can be clicked").
option(display, title, text, "Feeds",
       "Give the html or atom output this title").

% The command alone
option(command, feeds, file, 'feeds.txt',
       "The list of feeds").
option(command, global, boolean, false,
       "Use the list in your home, and make it if need be").
option(command, unread, boolean, false,
       "Only items that are not read").
option(command, all, boolean, false,
       "Every item that the filters allow").
option(command, failing, boolean, false,
       "Only the feeds that are in trouble").
option(command, output, file, -,
       "Replace this file with the output, atomically").
option(status, long, boolean, false,
       "Say all that is known of each feed").
option(command, as, oneof([html, xml, text]), -,
       "Read it as this, whatever its type").
option(command, select, selector, -,
       "Only the elements that match this selector").
option(command, seeds, file, -,
       "Also start from the URLs in this file, one a line").
option(command, explain, boolean, false,
       "Say why each URL is skipped, or page gives no record").
option(command, ignore_robots, boolean, false,
       "Pay no heed to robots.txt, on your own site").

%   base_type(?Type, ?Base): the library checks Type as must_be/2 does Base.
%   The command has its own syntax for each.

base_type(archive,    text).
base_type(bytes,      nonneg).
base_type(closure(_), callable).
base_type(directory,  text).
base_type(file,       text).
base_type(folder,     list(text)).
base_type(header,     any).
base_type(input_file, any).             % or a term such as library(File)
base_type(label,      text).
base_type(name,       atomic).
base_type(place,      any).
base_type(rules,      atom).
base_type(seconds,    between(0.0, inf)).
base_type(selector,   text).
base_type(tag,        any).
base_type(time,       number).
base_type(timeout,    between(0.0, inf)).
base_type(url,        text).

%!  option_value(+Key:term, +Options:list, -Value:any) is semidet.
%
%   Value is what Options give for Key, checked, or else the default. Fails
%   if there is neither.

option_value(Key, Options, Value) :-
    key_row(Key, Name, Type, Default),
    Option =.. [Name, Given],
    (   Type = many(Each)
    ->  findall(Checked,
                ( member(Element, Options),
                  ( Element = Option ; Element = (Name = Given) ),
                  checked(Each, Given, Checked)
                ),
                Value)
    ;   ( memberchk(Option, Options) ; memberchk(Name = Given, Options) )
    ->  checked(Type, Given, Value)
    ;   Default \== (-),
        Value = Default
    ).

key_row(Key, Name, Type, Default) :-
    ( Key = Group:Name -> true ; Name = Key ),
    (   option(Group, Name, Type, Default, _)
    ->  true
    ;   existence_error(option, Key)
    ).

checked(limit(Type), Given, Value) :-
    !,
    (   ( Given == inf ; Given == infinite )
    ->  Value = inf
    ;   checked(Type, Given, Value)
    ).
checked(oneof(Values), Given, Value) :-
    !,
    must_be(atom, Given),
    (   memberchk(Given, Values)
    ->  Value = Given
    ;   domain_error(oneof(Values), Given)
    ).
checked(out(_), Given, Value) :-
    !,
    Value = Given.
checked(Type, Given, Value) :-
    ( base_type(Type, Base) -> true ; Base = Type ),
    must_be(Base, Given),
    Value = Given.

%!  option_values(+Keys:list, +Options:list, -Dict:dict) is det.
%
%   Dict has the value of each of Keys under its name, or `none`.

option_values(Keys, Options, Dict) :-
    maplist(option_pair(Options), Keys, Pairs),
    dict_pairs(Dict, options, Pairs).

option_pair(Options, Key, Name-Value) :-
    key_row(Key, Name, _, _),
    ( option_value(Key, Options, Known) -> Value = Known ; Value = none ).


                 /*******************************
                 *    WHAT A PREDICATE TAKES    *
                 *******************************/

%!  refuse_options(+Predicate:term, +Groups:list, +Options:list) is det.
%
%   Options has nothing of Groups, which a caller might expect Predicate to
%   honour. Group:Name stands for one option of a group.
%
%   @error unsupported_option(Name, Predicate)

refuse_options(Predicate, Groups, Options) :-
    must_be(list, Options),
    (   member(Option, Options),
        option_in(Groups, Option, Name)
    ->  throw(error(unsupported_option(Name, Predicate), _))
    ;   true
    ).

%!  without_options(+Groups:list, +Options:list, -Rest:list) is det.
%
%   Rest can be passed on to a predicate that refuses Groups.

without_options(Groups, Options, Rest) :-
    exclude(option_in(Groups), Options, Rest).

option_in(Groups, Option) :-
    option_in(Groups, Option, _).

option_in(Groups, Option, Name) :-
    compound(Option),
    ( Option = (Name = _) -> true ; compound_name_arity(Option, Name, _) ),
    in_groups(Groups, Name, _).

in_groups(Groups, Name, Type) :-
    member(Listed, Groups),
    ( Listed = Group:Only -> Name = Only ; Group = Listed ),
    option(Group, Name, Type, _, _).

%   The directive `:- takes_options(Name/Arity, Groups)` declares the options
%   in a predicate's last argument, as predicate_options/3 does.

declaration(Groups, Declaration) :-
    in_groups(Groups, Name, Type),
    (   two_arguments(Name, Declaration)
    ;   Name \== header,
        declared_type(Type, Declared),
        Declaration =.. [Name, Declared]
    ).

% As http_open/3 has them.
two_arguments(header, header(+atom, -atomic)).
two_arguments(proxy,  proxy(+atom, +integer)).

declared_type(limit(_), any) :- !.
declared_type(closure(Extra), callable+Extra) :- !.
declared_type(out(Type), -Type) :- !.
declared_type(many(Type), Declared) :- !, declared_type(Type, Declared).
declared_type(Type, Base) :- base_type(Type, Base), !.
declared_type(Type, Type).

:- multifile user:term_expansion/2.

user:term_expansion((:- takes_options(Name/Arity, Groups)),
                    (:- predicate_options(Name/Arity, Arity, Declarations))) :-
    prolog_load_context(module, Module),
    sub_atom(Module, 0, _, _, trawl_),
    findall(Declaration, declaration(Groups, Declaration), Declarations).

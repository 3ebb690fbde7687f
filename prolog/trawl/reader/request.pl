:- module(trawl_reader_request,
          [ first_step/4,               % +Source, +Record, +Options, -Step
            next_step/4                 % +Options, +Request, +Input, -Step
          ]).
:- use_module('../feed/extensions', [extension_text/3]).
:- use_module('../feed/read', [input_feed/4]).
:- use_module('../options', [option_value/3]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module('../url/typed', [web_url/2]).
:- use_module(http_cache,
              [ reason_not_to_ask/2, conditions/2, same_location/2,
                success_update/3, failure_update/2, max_age/2
              ]).

/** <module> The requests for one feed, as steps of batch_result/5

The workers know the state file only by the feed's Record, which is `none` for
a source that has no address. The last step is ok(Reply), where Reply is
feeds(Feeds, Updates), not_modified(Updates), error(Error, Updates) or
not_asked(Reason). Feeds is one feed, after any that pointed to it. Updates
are for the record.
*/

%!  first_step(+Source:source, +Record:term, +Options:list,
%!             -Step:compound) is det.

first_step(Source, none, _, fetch(Source, [], unrecorded(Source))) :-
    !.
first_step(Source, Record, Options, Step) :-
    Request = request{source: Source, record: Record, fallback: none},
    (   option_value(poll:force, Options, true)
    ->  request(Request, [], Step)
    ;   reason_not_to_ask(Record, Reason)
    ->  Step = ok(not_asked(Reason))
    ;   conditions(Record, Conditions),
        request(Request, Conditions, Step)
    ).

request(Request0, Conditions, fetch(URL, Options, Request)) :-
    Request = Request0.put(conditions, Conditions),
    (   Request.record.moved == null
    ->  URL-Options = Request.source-Conditions
    ;   URL-Options = Request.record.moved-[via(Request.source)|Conditions]
    ).

%!  next_step(+Options:list, +Request:term, +Input:compound,
%!            -Step:compound) is det.

next_step(Options, unrecorded(Source), ok(Input), ok(feeds([Feed], []))) :-
    !,
    input_feed(Source, Input, Feed, Options).
next_step(Options, Request, Input, Step) :-
    reply(Input, Request, Reply, Options),
    once(after(Reply, Request, Step)).

%   after(+Reply, +Request, -Step) is multi.

after(not_modified_elsewhere, Request, Step) :-
    request(Request, [], Step).
% A second request that finds no feed does not change the first reply.
after(error(_, _), Request, ok(Reply)) :-
    Reply = Request.fallback,
    Reply \== none.
after(feeds([Page], _), Request, ok(Reply)) :-
    Page.format == '',                  % as page_item/2 is yet to read it
    Reply = Request.fallback,
    Reply = feeds(_, _).
% A move that was called permanent is sometimes undone.
after(error(Error, []), Request, Step) :-
    Request.record.moved \== null,
    not_there(Pattern),
    subsumes_term(Pattern, Error),
    ask_again(Request, null, error(Error, []), Step).
% The validators came from format 1, which did not keep the items.
after(not_modified(Updates), Request, Step) :-
    Request.record.archived == 0,
    ask_again(Request, Request.record.moved, not_modified(Updates), Step).
after(feeds(Feeds, Updates), Request, ok(feeds(Feeds, [unchanged|Updates]))) :-
    Request.fallback = not_modified(_).
% A podcast may tell of its move itself.
after(feeds([Feed], Updates), Request, ok(feeds([First, Feed], Updates))) :-
    Request.fallback = feeds([First], _).
after(feeds([Feed], Updates), Request, Step) :-
    new_feed_url(Feed, Updates, Request.record, URL),
    ask_again(Request, URL, feeds([Feed], Updates), Step).
after(Reply, _, ok(Reply)).

ask_again(Request, Moved, Fallback, Step) :-
    request(Request.put(record/moved, Moved).put(fallback, Fallback), [], Step).

% Most feeds that have the element name the address that they are at.
new_feed_url(Feed, Updates, Record, URL) :-
    memberchk(moved-Moved, Updates),
    extension_text(Feed, itunes:'new-feed-url', Text),
    web_url(Text, Named),
    url_part(without_fragment, Named, Whole),
    url_without_userinfo(Whole, URL),
    ( Moved == null -> URL \== Record.url ; URL \== Moved ).

not_there(error(not_a_feed(_, _), _)).
not_there(error(existence_error(url, _), context(_, status(404, _)))).
not_there(error(permission_error(url, _), _)).
not_there(error(permission_error(connect, private_address, _), _)).
not_there(error(transfer_error(unknown_host, _), _)).

reply(failed(Error), _, error(Error, []), _).
reply(ok(Input), Request, Reply, Options) :-
    request{source: Source, record: Record, conditions: Conditions} :< Request,
    (   Conditions \== [],
        is_dict(Input),
        Input.status == 304
    ->  (   same_location(Record, Input)
        ->  max_age(Input, Seconds),
            findall(max_age-Seconds, Seconds \== null, Updates),
            Reply = not_modified(Updates)
        ;   Reply = not_modified_elsewhere
        )
    ;   catch(( input_feed(Source, Input, Feed, Options),
                updates(success_update(Record), Input, Updates),
                Reply = feeds([Feed], Updates)
              ),
              error(Formal, Context),
              ( updates(failure_update, Input, Updates),
                Reply = error(error(Formal, Context), Updates)
              ))
    ).

updates(Rule, Input, Updates) :-
    findall(Update, ( is_dict(Input), call(Rule, Input, Update) ), Updates).

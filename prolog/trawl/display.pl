:- module(trawl_display,
          [ feed_display/2              % +Feeds, +Options
          ]).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(error), [must_be/2, type_error/2]).
:- use_module(display/formats, [display_style/2, display_feeds/2]).
:- use_module(options, []).

/** <module> Show feeds

Each format has a file of its own in display/.
*/

:- takes_options(feed_display/2, [display]).

%!  feed_display(+Feeds:list, +Options:list) is det.
%
%   Write Feeds to the current output. Feeds is one feed, or a list of feeds
%   or of the `Source-Result` pairs that feed_read_all/3 gives. A source that
%   failed is reported by print_message/2, as a warning. Items may lack
%   keys, as they do when read with fields(Keys). Options:
%
%     - format(+Format)
%       `text` (the default): each feed's name, then its titles. `json` or
%       `prolog`: one feed a line. `csv`: one item a record. `atom`: all
%       items as one feed. `html`: all items as one page.
%     - long(+Boolean)
%       In text, add each item's date, link and summary.
%     - width(+Columns)
%       Wrap those summaries to this width: the terminal's, or else 80.
%     - color(+Boolean)
%     - hyperlinks(+Boolean)
%       In text, both are on for a terminal. `NO_COLOR` turns colour off.
%     - title(+Text)
%       The name of the Atom feed or of the page.
%
%   ```
%   ?- feed_read('https://example.org/feeds/news.rss', Feed, []),
%      feed_display([Feed], [long(true)]).
%   ```
%
%   @error domain_error(display_format, Format) for an unknown format.
%   @error type_error(feed, Term) for a member that is no feed or result.

feed_display(Feed, Options) :-
    is_dict(Feed),
    !,
    feed_display([Feed], Options).
feed_display(Results, Options) :-
    must_be(list, Results),
    display_style(Options, Style),
    convlist(result_feed, Results, Feeds),
    display_feeds(Style, Feeds).

result_feed(Result, Feed) :-
    must_be(nonvar, Result),
    (   is_dict(Result)
    ->  Feed = Result
    ;   Result = _-ok(Feed)
    ->  must_be(dict, Feed)
    ;   Result = _-failed(Error)
    ->  print_message(warning, Error),
        fail
    ;   type_error(feed, Result)
    ).

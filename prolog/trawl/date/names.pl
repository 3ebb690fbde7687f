:- encoding(utf8).
:- module(trawl_date_names,
          [ month_name/2,               % +Word, -Month
            weekday_name/2,             % +Word, -Weekday
            zone/2,                     % ?Name, ?Offset
            american_zone/4,            % ?Name, ?Region, ?Winter, ?Summer
            connective/1,               % ?Word
            date_suffix/1,              % ?Word
            time_suffix/1               % ?Word
          ]).
:- use_module(library(lists), [nth1/3]).

/** <module> The words that dates are made of

To add a language, add a row of months/2.
*/

%!  month_name(+Word:atom, -Month:between(1,12)) is nondet.
%
%   Word is the name of Month, or three or more of its first letters. The
%   French `jui` has two answers. English comes first, or Finland's November
%   would spoil `mar`.

month_name(Word, Month) :-
    (   begins_month(Word, english, English)
    ->  Month = English
    ;   short_month(Word, Short)
    ->  Month = Short
    ;   setof(M, Language^begins_month(Word, Language, M), Months),
        nth1(_, Months, Month)
    ).

begins_month(Word, Language, Month) :-
    sub_atom(Word, 0, 3, _, Stem),
    month(Stem, Language, Name, Month),
    sub_atom(Name, 0, _, _, Word).

% A row becomes twelve facts of month/4, indexed by their first letters.
term_expansion(months(Language, Row), Facts) :-
    split_string(Row, " ", "", Names),
    findall(month(Stem, Language, Name, Month),
            ( nth1(Month, Names, Name), sub_atom(Name, 0, 3, _, Stem) ),
            Facts).

months(english,    "january february march april may june july \c
                    august september october november december").
months(german,     "januar februar märz april mai juni juli \c
                    august september oktober november dezember").
months(dutch,      "januari februari maart april mei juni juli \c
                    augustus september oktober november december").
months(swedish,    "januari februari mars april maj juni juli \c
                    augusti september oktober november december").
months(danish,     "januar februar marts april maj juni juli \c
                    august september oktober november december").
months(norwegian,  "januar februar mars april mai juni juli \c
                    august september oktober november desember").
months(french,     "janvier février mars avril mai juin juillet \c
                    août septembre octobre novembre décembre").
months(spanish,    "enero febrero marzo abril mayo junio julio \c
                    agosto septiembre octubre noviembre diciembre").
months(catalan,    "gener febrer març abril maig juny juliol \c
                    agost setembre octubre novembre desembre").
months(portuguese, "janeiro fevereiro março abril maio junho julho \c
                    agosto setembro outubro novembro dezembro").
months(italian,    "gennaio febbraio marzo aprile maggio giugno luglio \c
                    agosto settembre ottobre novembre dicembre").
months(romanian,   "ianuarie februarie martie aprilie mai iunie iulie \c
                    august septembrie octombrie noiembrie decembrie").
months(polish,     "styczeń luty marzec kwiecień maj czerwiec lipiec \c
                    sierpień wrzesień październik listopad grudzień").
months(polish,     "stycznia lutego marca kwietnia maja czerwca lipca \c
                    sierpnia września października listopada grudnia").
months(czech,      "leden únor březen duben květen červen červenec \c
                    srpen září říjen listopad prosinec").
months(czech,      "ledna února března dubna května června července \c
                    srpna září října listopadu prosince").
months(hungarian,  "január február március április május június július \c
                    augusztus szeptember október november december").
months(finnish,    "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta \c
                    kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta \c
                    marraskuuta joulukuuta").
months(slovak,     "januára februára marca apríla mája júna júla \c
                    augusta septembra októbra novembra decembra").
months(indonesian, "januari februari maret april mei juni juli \c
                    agustus september oktober november desember").
months(turkish,    "ocak şubat mart nisan mayıs haziran temmuz \c
                    ağustos eylül ekim kasım aralık").
months(greek,      "ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου \c
                    ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου \c
                    δεκεμβρίου").
months(greek,      "ιανουάριος φεβρουάριος μάρτιος απρίλιος μάιος ιούνιος \c
                    ιούλιος αύγουστος σεπτέμβριος οκτώβριος νοέμβριος \c
                    δεκέμβριος").
months(bulgarian,  "януари февруари март април май юни юли \c
                    август септември октомври ноември декември").
months(russian,    "январь февраль март апрель май июнь июль \c
                    август сентябрь октябрь ноябрь декабрь").
months(russian,    "января февраля марта апреля мая июня июля \c
                    августа сентября октября ноября декабря").
months(ukrainian,  "січня лютого березня квітня травня червня липня \c
                    серпня вересня жовтня листопада грудня").

%   Spellings that begin none of those names, or two of them.

short_month(jän,      1).
short_month(jänner,   1).
short_month(fevrier,  2).
short_month(maerz,    3).
short_month(mrt,      3).
short_month(mrz,      3).
short_month('μαϊ',    5).
short_month('μαι',    5).
short_month('μάϊ',    5).
short_month('červen', 6).
short_month('čvn',    6).
short_month('čvc',    7).
short_month(aou,      8).
short_month(aout,     8).
short_month(decembre, 12).

%!  weekday_name(+Word:atom, -Weekday:between(1,7)) is semidet.

weekday_name(Word, Weekday) :-
    sub_atom(Word, 0, 3, _, Stem),
    weekday(Stem, Name, Weekday),
    sub_atom(Name, 0, _, _, Word).

weekday(mon, monday,    1).
weekday(tue, tuesday,   2).
weekday(wed, wednesday, 3).
weekday(thu, thursday,  4).
weekday(fri, friday,    5).
weekday(sat, saturday,  6).
weekday(sun, sunday,    7).

%!  zone(?Name:atom, ?Offset:integer) is nondet.
%
%   Clocks in the zone are Offset minutes ahead of UTC. RFC 822 settles what
%   `CST` means. Names that are still in dispute, such as `IST` for India,
%   Ireland and Israel, are left out.

zone(z,       0).   zone(ut,      0).   zone(utc,     0).   zone(gmt,     0).

zone(est,  -300).   zone(edt,  -240).   zone(cst,  -360).   zone(cdt,  -300).
zone(mst,  -420).   zone(mdt,  -360).   zone(pst,  -480).   zone(pdt,  -420).
zone(akst, -540).   zone(akdt, -480).   zone(hst,  -600).   zone(adt,  -180).
zone(nst,  -210).   zone(ndt,  -150).   zone(brt,  -180).   zone(brst, -120).
zone(art,  -180).   zone(clt,  -240).   zone(clst, -180).   zone(cot,  -300).

zone(wet,     0).   zone(west,   60).   zone(bst,    60).   zone(cet,    60).
zone(cest,  120).   zone(met,    60).   zone(mest,  120).   zone(mez,    60).
zone(mesz,  120).   zone(eet,   120).   zone(eest,  180).   zone(msk,   180).
zone(msd,   240).   zone(trt,   180).

zone(wat,    60).   zone(cat,   120).   zone(sast,  120).   zone(eat,   180).

zone(idt,   180).   zone(pkt,   300).   zone(npt,   345).   zone(ict,   420).
zone(wib,   420).   zone(hkt,   480).   zone(sgt,   480).   zone(myt,   480).
zone(pht,   480).   zone(jst,   540).   zone(kst,   540).

zone(awst,  480).   zone(acst,  570).   zone(acdt,  630).   zone(aest,  600).
zone(aedt,  660).   zone(nzst,  720).   zone(nzdt,  780).

%!  american_zone(?Name:atom, ?Region:atom, ?Winter:integer,
%!                ?Summer:integer) is nondet.

american_zone(et, eastern,  -300, -240).
american_zone(ct, central,  -360, -300).
american_zone(mt, mountain, -420, -360).
american_zone(pt, pacific,  -480, -420).

%!  connective(?Word:atom) is nondet.
%!  date_suffix(?Word:atom) is nondet.
%!  time_suffix(?Word:atom) is nondet.
%
%   Word changes nothing where it stands between two parts, after a part of
%   the date, or after the time.

connective(of).     connective(at).     connective(on).     connective(um).
connective(om).     connective(kl).     connective(klo).    connective('à').
connective(de).     connective(del).    connective(a).      connective(las).
connective('às').   connective(alle).   connective(ore).    connective(h).
connective(o).      connective('в').

date_suffix(st).    date_suffix(nd).    date_suffix(rd).    date_suffix(th).
date_suffix(er).    date_suffix('º').   date_suffix(r).     date_suffix('г').
date_suffix('года').                    date_suffix('年').  date_suffix('日').
date_suffix('년').  date_suffix('일').

time_suffix(h).     time_suffix(hrs).   time_suffix(uhr).   time_suffix(uur).
time_suffix('分').  time_suffix('秒').

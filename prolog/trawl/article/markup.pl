:- module(trawl_article_markup,
          [ markup/3,                   % ?Table, ?Cue, ?Patterns
            read_by/2                   % ?Attribute, ?Table
          ]).

/** <module> What the names in a page's markup suggest

These are the words that many sites use. cues.pl explains the patterns.
*/

%!  read_by(?Attribute:atom, ?Table:atom) is nondet.

read_by(class,            name).
read_by(id,               name).
read_by('data-testid',    name).
read_by('data-component', name).
read_by(role,             role).
read_by(itemprop,         property).
read_by(property,         property).
read_by(rel,              relation).
read_by(style,            style).
read_by(href,             address).

%!  markup(?Table:atom, ?Cue:atom, ?Patterns:string) is nondet.

markup(tag, unseen,     "head, title, script, style, template, svg, noembed,
                         noframes, datalist, select, textarea, meta, link,
                         annotation").
markup(tag, article,    "article").
markup(tag, main,       "main").
markup(tag, navigation, "nav, menu").
markup(tag, aside,      "aside").
markup(tag, header,     "header").
markup(tag, footer,     "footer").
markup(tag, dialog,     "dialog").
markup(tag, form,       "form").
markup(tag, control,    "button").
markup(tag, field,      "input").
markup(tag, fallback,   "noscript, canvas, object, map").
markup(tag, heading,    "h").
markup(tag, picture,    "img, video, audio, iframe").
markup(tag, figure,     "figure").
markup(tag, caption,    "figcaption").
markup(tag, quotation,  "blockquote").
markup(tag, code,       "pre").
markup(tag, table,      "table").
markup(tag, head_cell,  "th").
markup(tag, time,       "time").

markup(role, footnote,   "doc footnote, doc endnotes").
markup(role, main,       "main").
markup(role, article,    "article").
markup(role, navigation, "navigation, menu, menubar, search, toolbar, tablist").
markup(role, aside,      "complementary").
markup(role, footer,     "contentinfo").
markup(role, header,     "banner").
markup(role, dialog,     "dialog, alertdialog, alert, tooltip").

markup(property, body,     "article body, review body").
markup(property, title,    "headline").
markup(property, byline,   "author, creator").
markup(property, date,     "date published, date created").
markup(property, comments, "comment").
markup(property, caption,  "caption").

markup(relation, byline, "author").
markup(relation, tags,   "tag").

markup(style, hidden, "display none, visibility hidden").

markup(address, player,  "embed, player, video").
markup(address, profile, "author, authors, autor, autoren, auteur, auteurs,
                          autore, autores").

% What a page is about, or has beside it, is not what an element is.
markup(name, none,
       "tag~, category~, has~, no~, not~, with~, without~, format~,
        comments open, comments closed, commentary, shared, enable~, show~,
        hidden~, hide~, label hidden, overflow hidden, ad free,
        subscriber content, subscriber only").
markup(name, body,
       "article body, article content, article text, entry content, entry body,
        entry text, post content, post body, post text, post entry, story body,
        story content, story text, body text, body copy, content body,
        news text, news body, news content, blog content, main text,
        artikel text, article copy").
markup(name, article,
       "article, post, hentry, entry, story, artikel, beitrag, recipe card").
markup(name, main,
       "main, main content, content main").
markup(name, lead,
       "lead, lede, intro, standfirst, dek, deck, chapo, chapeau, vorspann,
        abstract, summary, subtitle, subheadline, excerpt, bajada, entradilla").
markup(name, footnote,
       "footnote*, endnote*, admonition").
markup(name, ingredients,
       "ingredient*, zutaten*").
markup(name, title,
       "title, headline, titel, titre, titulo").
markup(name, byline,
       "byline*, author, authors, author name, autor, autoren, auteur, autore,
        writer, posted by").
markup(name, date,
       "date, datum, fecha, published, pubdate, publish date, timestamp,
        dateline, posted, posted on, datetime, time, updated").
markup(name, meta,
       "meta, metadata, postmeta*, post info, article info, entry info,
        entry utility, reading time, post details, kicker").
markup(name, caption,
       "caption*, credit, credits, bildunterschrift, legende, image source,
        legend, copyright").
markup(name, gallery,
       "gallery, slideshow, slider, carousel, lightbox, swiper").
markup(name, comments,
       "comment, comments, comment list, comment form, kommentar*, comentario*,
        commentaires, respond, replies, discussion, trackback*, pingback*").
markup(name, navigation,
       "nav, navi, navbar, navigation, menu, submenu, breadcrumb*, pagination,
        pager, paging, skip, toolbar, toc, table of contents, next, prev,
        previous, search, topbar").
markup(name, aside,
       "sidebar*, aside, rail, sidebox, marginal*, pullquote, pull quote").
markup(name, widget,
       "widget, widgets").
markup(name, header,
       "header, masthead").
markup(name, footer,
       "footer*, entryfooter, postfooter, colophon, disclaimer, disclosure,
        legal").
markup(name, related,
       "related*, recommend*, popular, trending, most read, more stories,
        more news, read next, read also, see also, similar, recirc*, suggest*,
        latest, recent, up next, further reading, more on, more from,
        more articles, other articles, also read, you may like, top stories,
        verwandte*, weitere artikel, relacionad*, lire aussi").
markup(name, teaser,
       "teaser*, card, cards").
markup(name, sharing,
       "share*, sharing, social*, follow, likes, rating, ratings, vote,
        bookmark*, feedback, actions, tools, reactions, font size, text size").
markup(name, promotion,
       "ad, ads, adv, advert*, sponsor*, promo, promos, promotion, banner,
        werbung, anzeige, publicidad, newsletter*, subscri*, signup, cta,
        call to action, donat*, offer, login, register, affiliate, membership,
        support us, opt in, mailing list").
markup(name, dialog,
       "cookie*, consent, gdpr, modal, popup, overlay, tooltip, dropdown").
markup(name, biography,
       "bio, author box, author info, author bio*, author description,
        about author, about the author, author profile, author card,
        author details, author desc, author wrap*, contact, kontakt").
markup(name, tags,
       "tags, tag list, tag cloud, keywords, categories, cat links, topics,
        labels, taxonomy").
markup(name, hidden,
       "hidden, hide, invisible").
markup(name, offscreen,
       "sr only, screen reader*, visually hidden, offscreen, edit section").
markup(name, control,
       "button, buttons, btn").

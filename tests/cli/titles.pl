% Rules for the tests of trawl scrape.
scrape(Page, Title) :-
    get_dict(title, Page, Title).

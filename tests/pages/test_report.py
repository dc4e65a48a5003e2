import re
from datetime import date

import polars as pl
import pytest
from playwright.sync_api import expect

from underway.pages import report
from underway.tables.schemas import SCHEMAS

MARCH = "✊🏽 🔥 Nurses marched in Leeds on Monday."
STRIKE = "Dockers struck in São Paulo and across Kenya."


def event(event_id, first=None, last=None, precision="day", point=(), **cells):
    dates = {"date": first, "end_date": last or first, "date_precision": first and precision}
    place = dict(
        zip(["place", "country", "latitude", "longitude", "place_precision"], point, strict=False)
    )
    usual = {"category": "demonstration", "n_articles": 1, "score": 0.9, "sentence": event_id}
    return {"event_id": event_id} | dates | place | usual | cells


def mention(mention_id, event_id, article_id, sentence, start=100):
    ids = {"mention_id": mention_id, "event_id": event_id, "article_id": article_id}
    return ids | {"field": "text", "start": start, "sentence": sentence, "score": 0.9}


def span(mention_id, role, sentence, text):
    start = 100 + sentence.index(text)
    return {"mention_id": mention_id, "role": role, "start": start, "end": start + len(text)}


def article(article_id, day, source, **cells):
    return {"article_id": article_id, "date": day, "source": source, "title": article_id} | cells


@pytest.fixture
def rows():
    leeds, strike = ("Leeds", "GBR", 53.8, -1.55, "city"), {"category": "industrial action"}
    port, kenya = ("São Paulo", "BRA", -23.5, -46.6, "city"), ("Kenya", "KEN", 1, 38, "country")
    return {
        "events": [
            event("port", date(2024, 3, 1), date(2024, 3, 8), point=port, size_low=90, **strike),
            event("march", date(2024, 3, 4), point=leeds, n_articles=2, size_low=500, killed=0),
            event("kenya", date(2024, 3, 1), date(2024, 3, 31), "month", kenya, **strike),
            event("recalled", date(1968, 1, 1), date(1968, 12, 31), "year"),
            event("vague", place="the old quarter"),
        ],
        "mentions": [
            mention("m1", "march", "copy", MARCH),
            mention("m2", "march", "first", MARCH),
            mention("m3", "march", "later", "The march ended."),
            mention("m4", "port", "later", STRIKE),
            mention("m5", "kenya", "later", STRIKE),
            mention("m6", "deleted", "later", "Its event was deleted."),
        ],
        "spans": [
            span("m2", "trigger", MARCH, "marched"),
            span("m2", "etime", MARCH, "on Monday"),
            span("m4", "place", STRIKE, "São Paulo"),
            span("m5", "country", STRIKE, "Kenya"),
        ],
        "articles": [
            article("first", date(2024, 3, 4), "Gazette", url="https://example.org/a"),
            article("copy", date(2024, 3, 4), "Post", duplicate_of="first"),
            article("later", date(2024, 3, 8), "Post"),
        ],
        "ongoing": [
            {"article_id": article_id, "lemma": lemma}
            for article_id, lemma in [("first", "march"), ("later", "march"), ("later", "strike")]
        ],
    }


def listed(page):
    return page.locator("#table td.sentence")


def open_event(page, sentence):
    listed(page).get_by_text(sentence, exact=True).click()
    expect(page.locator("#detail")).to_be_visible()
    return page.locator("#detail")


def traces(page, chart, *keys):
    script = "([id, keys]) => document.getElementById(id).data.map(t => keys.map(k => t[k]))"
    return page.evaluate(script, [chart, keys])


def test_filters_narrow_the_table_and_the_charts(visit, write, rows):
    page = visit(write(rows))
    expect(listed(page)).to_have_count(5)
    page.select_option("[name=category]", "industrial action")
    expect(listed(page)).to_have_text(["port", "kenya"])
    page.select_option("[name=country]", label="Brazil")
    expect(listed(page)).to_have_text(["port"])
    expect(page.locator("#selected")).to_have_text("1 of 5 events: industrial action, Brazil.")
    expect(page.locator("#map .point")).to_have_count(1)
    assert traces(page, "timeline", "hovertext", "y") == [
        [["1 Mar 2024<br>Industrial action"], [1]]
    ]

    page.get_by_role("button", name="Clear").click()
    expect(listed(page)).to_have_count(5)
    page.fill("[name=text]", 'INDUSTRIAL "sao paulo"')
    expect(listed(page)).to_have_text(["port"])
    page.fill("[name=text]", "no such words")
    expect(page.locator("#rows-shown")).to_have_text("No event matches.")
    page.fill("[name=text]", "")
    page.select_option("[name=source]", "Gazette")
    expect(listed(page)).to_have_text(["march"])


def test_dates_select_the_events_that_overlap_them(visit, write, rows):
    page = visit(write(rows))
    expect(page.locator("#topics .count")).to_have_text(["2", "1"])
    page.fill("[name=from]", "2024-03-08")
    expect(listed(page)).to_have_text(["port", "kenya"])
    expect(page.locator("#topics .count")).to_have_text(["1", "1"])
    page.fill("[name=from]", "")
    page.fill("[name=to]", "1968-06-01")
    expect(listed(page)).to_have_text(["recalled"])
    page.fill("[name=from]", "2000-01-01")
    expect(listed(page)).to_have_count(0)


def test_the_charts_set_filters(visit, write, rows):
    page = visit(write(rows))
    area = page.locator("#timeline .nsewdrag")
    start, end = {"x": 560, "y": 90}, {"x": 800, "y": 90}
    area.drag_to(area, source_position=start, target_position=end, force=True)
    expect(page.locator("[name=from]")).to_have_value("2024-03-05")
    expect(listed(page)).to_have_text(["port", "kenya"])
    page.locator("#map .point").first.click(force=True, delay=100)
    expect(listed(page)).to_have_text(["kenya"])
    page.click("#chosen-place")
    page.locator("#places").get_by_text("São Paulo, Brazil").click()
    expect(listed(page)).to_have_text(["port"])


def test_the_page_says_what_its_charts_leave_out(visit, write, rows):
    page = visit(write(rows))
    expect(page.locator("#figures dd")).to_have_text(["5", "3", "80%", "60%", "20%"])
    expect(page.locator("#timeline-note")).to_contain_text(
        "Not shown: 1 undated; 1 not known to the day; 1 that began before 1 Mar 2024"
    )
    expect(page.locator("#map-note")).to_contain_text("Not shown: 2 unlocated.")
    assert page.locator("#map .land path").get_attribute("d").count("M") > 10
    marks = {m["symbol"]: sorted(lat) for m, lat in traces(page, "map", "marker", "lat") if lat}
    assert marks == {"circle": [-23.5, 53.8], "square-open": [1]}
    every, post, gazette = traces(page, "coverage", "z")[0][0]
    assert every == [None, None, None, 1, None, None, None, 0.5]
    assert (post[-1], gazette[-1]) == (1, None)
    page.select_option("[name=unit]", "month")
    expect(page.locator("#timeline-note")).to_contain_text("3 events, by the month")
    expect(page.locator("#partial")).to_be_hidden()


def test_the_table_sorts_and_shows_dates_at_their_precision(visit, write, rows):
    page = visit(write(rows))
    page.click("th.date button")
    dates = ["4 Mar 2024", "1–8 Mar 2024", "Mar 2024", "1968", "Undated"]
    expect(page.locator("td.date button")).to_have_text(dates)
    page.click("th.size button")
    expect(listed(page)).to_have_text(["march", "port", "kenya", "recalled", "vague"])
    page.click("th.size button")
    expect(listed(page)).to_have_text(["port", "march", "kenya", "recalled", "vague"])


def test_an_event_shows_its_sentences_spans_and_sources(visit, write, rows):
    page = visit(write(rows))
    detail = open_event(page, "march")
    expect(detail.locator("h4")).to_have_text(["first", "later", "copyReprint"])
    expect(detail.locator("blockquote")).to_have_text([MARCH, "The march ended.", MARCH])
    expect(detail.locator("blockquote mark")).to_have_text(["marched", "on Monday"])
    expect(detail.locator(".legend mark")).to_have_text(["time", "trigger"])
    expect(detail.locator("a")).to_have_attribute("href", "https://example.org/a")
    expect(detail.locator("dt")).to_have_text(list(SCHEMAS["events"]))
    expect(detail).to_contain_text("0 killed")


def test_the_keyboard_alone_steps_through_events(visit, write, rows):
    page = visit(write(rows))
    button = page.locator("td.date button").nth(1)
    button.press("Enter")
    # One sentence reports both events, each with its own spans.
    expect(page.locator("blockquote mark")).to_have_text(["São Paulo"])
    page.keyboard.press("ArrowRight")
    expect(page.locator("blockquote mark")).to_have_text(["Kenya"])
    page.keyboard.press("Escape")
    expect(button).to_be_focused()


HOSTILE = (
    '</script><!--<script>alert(1)</script><img src=x onerror=alert(1)><a href="x">&lt; %{y} $style'
)


def test_markup_in_any_field_stays_text(visit, write):
    day, label = date(2024, 3, 4), '<a href="x">a</a>&lt;'
    texts = {name: HOSTILE for name, kind in SCHEMAS["events"].items() if kind == pl.String}
    cells = texts | {"place": label, "claims": [HOSTILE], "latitude": 1.0, "longitude": 2.0}
    rows = {
        "events": [event("e", day) | cells],
        "mentions": [mention("m", HOSTILE, HOSTILE, HOSTILE)],
        "spans": [span("m", HOSTILE, HOSTILE, "<img src=x")],
        "articles": [article(HOSTILE, day, label, duplicate_of=HOSTILE), article("b", day, None)],
        "ongoing": [{"article_id": "b", "lemma": HOSTILE}],
    }
    page = visit(write(rows, versions={"underway": HOSTILE, "models": {"spans": HOSTILE}}))
    expect(page.locator("#coverage .ytick").nth(1)).to_have_text(label)
    expect(page.locator("#topics .lemma")).to_have_text(HOSTILE)
    for chart, mark, text in [
        ("timeline", ".point", HOSTILE),
        ("map", ".point", label),
        ("coverage", ".nsewdrag", label),
    ]:
        page.locator(f"#{chart} {mark}").hover(force=True)
        expect(page.locator(f"#{chart} .hovertext")).to_contain_text(text)
    detail = open_event(page, HOSTILE)
    expect(detail.locator("blockquote")).to_have_text(HOSTILE)
    expect(page.locator(":is(main, dialog) :is(img, script), .main-svg a, dialog a")).to_have_count(
        0
    )


def test_only_http_addresses_become_links(visit, write):
    urls = ["javascript:alert(1)", " JAVASCRIPT://x/%0Aalert(1)", "data:text/html,x", "file:///a"]
    urls += ["//example.org", "http://", "HTTP://example.org/a b"]
    rows = {
        "events": [event("e")],
        "mentions": [mention(url, "e", url, MARCH) for url in urls],
        "articles": [article(url, None, None, url=url) for url in urls],
    }
    detail = open_event(visit(write(rows)), "e")
    expect(detail.locator("article")).to_have_count(len(urls))
    expect(detail.locator("a")).to_have_attribute("href", "http://example.org/a%20b")


def test_the_policy_refuses_other_scripts_and_files(visit, write, tmp_path):
    (tmp_path / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    page = visit(write({}))
    refused = page.evaluate("""() => new Promise((resolve) => {
        const seen = [];
        addEventListener("securitypolicyviolation", (event) => {
            if (seen.push(event.effectiveDirective) === 3) resolve(seen.sort());
        });
        setTimeout(resolve, 10000, seen);
        document.body.append(Object.assign(document.createElement("script"), {text: "1"}));
        new Image().src = "a.svg";
        fetch("data:,").catch(() => {});
    })""")
    assert refused == ["connect-src", "img-src", "script-src-elem"]
    page.close()
    visit.problems.clear()


@pytest.mark.parametrize(
    ("tables", "only", "sections", "text"),
    [
        ([], None, ["sources", "ongoing"], "None found in 0 articles."),
        (["articles", "ongoing"], None, ["sources", "ongoing"], "None found in 3 articles"),
        (["articles", "ongoing"], "ongoing", ["sources", "ongoing"], "Ongoing events"),
        (["events", "articles"], "protests", ["when", "sources", "where", "events"], "2 sources"),
        (["events"], None, ["when", "sources", "where", "ongoing", "events"], "No article has"),
    ],
)
def test_sections_follow_what_there_is(visit, write, rows, tables, only, sections, text):
    page = visit(write({name: rows[name] for name in tables}, settings={"only": only}))
    assert page.locator("section:visible").evaluate_all("all => all.map(s => s.id)") == sections
    assert text in page.inner_text("main")
    assert not re.search("undefined|null|NaN|Infinity|false", page.inner_text("main"))


def test_extracted_results_open_and_fit_a_phone(visit, results, tmp_path):
    tables = {name: getattr(results, name).lazy() for name in SCHEMAS}
    report.write_report(tables, results.run, tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    page.set_viewport_size({"width": 360, "height": 700})
    page.reload()
    listed(page).first.click()
    triggers = page.locator('blockquote mark[data-role="trigger"]')
    assert triggers.first.inner_text() in results.spans.filter(role="trigger")["text"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_page_with_only_part_says_so(visit, write, rows, monkeypatch):
    monkeypatch.setattr(report, "MOST_EVENTS", 2)
    monkeypatch.setattr(report, "MOST_SENTENCES", 3)
    page = visit(write(rows))
    expect(page.locator("#partial")).to_contain_text("only the 2 most reported of 5 events")
    expect(listed(page)).to_have_text(["march", "port"])
    detail = open_event(page, "march")
    expect(detail.locator("h4")).to_have_text(["first", "later"])
    expect(detail).to_contain_text("These are the first of 3.")


def test_a_long_table_has_pages_and_every_event_keeps_its_sentences(visit, write):
    names = [f"event {number}" for number in range(1030)]
    rows = {
        "events": [event(name) for name in names],
        "mentions": [mention(name, name, "a", f"About {name}.") for name in names],
    }
    page = visit(write(rows))
    page.click("#next-page")
    expect(listed(page)).to_have_text(names[25:50])
    page.fill("[name=text]", "1029")
    expect(open_event(page, "event 1029").locator("blockquote")).to_have_text("About event 1029.")


def test_paths_timings_and_article_texts_do_not_reach_the_page(write, rows):
    plain = write(rows, "a.html", settings={"models": []}, timings={"seconds": 1})
    for row in rows["articles"]:
        row.update(file="/home/me/news.csv", text="All of it.", url=row.get("url") or "file:///a")
    settings = {"models": ["/home/me/model"]}
    other = write(rows, "b.html", settings=settings, inputs=["/home/me"], timings={"seconds": 2})
    assert plain.read_bytes() == other.read_bytes()


def test_corrected_rows_are_marked_and_sentences_show_their_ids(rows, write, visit):
    rows["events"][1]["corrected"] = ["merge", "place"]
    outcome = {"file": "private.csv", "decisions": 3, "applied": 2, "dropped_events": 1}
    page = visit(write(rows, corrections=outcome))
    expect(page.locator("#corrections")).to_contain_text("2 of 3 decisions applied. 1 event is")
    page.fill("[name=text]", "corrected")
    expect(page.locator("#table tbody tr")).to_have_count(1)
    page.click("#table tbody .tag")
    expect(page.locator("#detail")).to_contain_text("Correctedmerge, place")
    expect(page.locator("#detail .mention code")).to_have_text(["m2", "m3", "m1"])

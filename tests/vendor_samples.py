"""Invented articles in the layouts of Nexis, Factiva and ProQuest, and containers to hold them.

A layout is a list of paragraphs. "^" opens a centred one, and a tab parts the cells of a table row.
"""

import html
import io
import textwrap
import zipfile

from underway.read.record import ReadOptions, UnusableFile
from underway.read.vendors.exports import find_export

TITLES = ["Dockers march on July 4, 1999 memorial", "Café staff end their strike"]
BODIES = [
    [
        "Hundreds of dockers marched through Port Ellery on Monday to demand back pay, and they "
        "blocked the harbour road until the evening.",
        "“We will stay,” said Ines Calder, who leads the union’s branch at the northern terminal.",
    ],
    ["Staff of the Café Marlow went back to work on Tuesday after a strike of nine days ended."],
]
TEXTS = ["\n\n".join(body) for body in BODIES]
DAYS = ["2021-03-01", "2021-03-02"]
SOURCE = "The Ellery Post"
LINK = "https://nexis.example/api/document?id=urn:contentItem:5ABC-0001-00000-00&context=1"


def nexis_classic():
    lines = ["Download Request: Selected Items: 1-2", "Time Of Request: Friday, May 7, 2021"]
    for day, (title, body) in enumerate(zip(TITLES, BODIES, strict=True), 1):
        lines += [f"^{day * 7} of 383 DOCUMENTS", f"^{SOURCE}"]
        lines += [f"^March {day}, 2021 Monday\nEdition 1;\nScotland", title]
        lines += ["BYLINE: Ada Quill", "SECTION: NEWS", "LENGTH: 40 words", *body]
        lines += ["LOAD-DATE: March 9, 2021", "LANGUAGE: ENGLISH", "PUBLICATION-TYPE: Newspaper"]
        lines += ["^Copyright 2021 Ellery Press\nAll Rights Reserved"]
    return lines


def nexis_cover():
    lines = ["Date and Time: Friday, May 7, 2021 9:31:00 AM", "Job Number: 1", "Documents (2)"]
    for number, title in enumerate(TITLES, 1):
        lines += [f"{number}. {title}", "Client/Matter: -None-", "Search Terms: strike"]
        lines += ["Narrowed by: ", "Content Type\tNarrowed by", "News\t-None-", ""]
    return lines


def nexis_uni(cover=True):
    lines = nexis_cover() if cover else []
    for day, (title, body) in enumerate(zip(TITLES, BODIES, strict=True), 1):
        lines += ["", f"^{title}", f"^{SOURCE}", f"^March {day}, 2021 Monday 11:20 PM GMT", ""]
        lines += ["^\nCopyright 2021 Ellery Press All Rights Reserved", "Section:\xa0NEWS"]
        lines += ["Length:\xa040 words", "Byline:\xa0Ada Quill", "Highlight:\xa0It&#39;s over."]
        lines += ["Body", "", "", *body, "Graphic", "The harbour road", "Classification", ""]
        lines += ["Language:\xa0ENGLISH", "\nLoad-Date:\xa0March 9, 2021", "", "\nEnd of Document"]
    return lines


def factiva_plain():
    lines = []
    for day, (title, body) in enumerate(zip(TITLES, BODIES, strict=True), 1):
        lines += ["", "NEWS", title, "", "Ada Quill", "40 words", f"{day} March 2021", "23:58"]
        lines += [SOURCE, "ELPOST", "3", "English", "Ellery Press 2021.", ""]
        lines += [line for paragraph in body for line in (paragraph, "")]
        lines += ["Ellery Press Ltd.", "", f"Document ELPOST002021030{day}eh310000{day}", ""]
    return [*lines, "Search Summary", "Text\tstrike", "Timestamp\t7 May 2021 16:37"]


def factiva_tagged():
    lines = []
    for day, (title, body) in enumerate(zip(TITLES, BODIES, strict=True), 1):
        lines += ["SE\tNEWS", f"HD\t{title}", "BY\tAda Quill", "WC\t40 mots"]
        lines += [f"PD\t{day} mars 2021", f"SN\t{SOURCE}", "LA\tEnglish", "CY\t(c) 2021 Ellery"]
        lines += [f"LP\t{body[0]}", *(f"TD\t{paragraph}" for paragraph in body[1:])]
        lines += ["NS\tgcat : General News", f"AN\tDocument ELPOST002021030{day}eh310000{day}", ""]
    return lines


def proquest():
    lines = []
    for day, (title, body) in enumerate(zip(TITLES, BODIES, strict=True), 1):
        lines += ["_" * 60, f"Document {day} of 500", title, "Author: Ada Quill"]
        lines += [
            "Abstract: None available.",
            "Full text: " + "\n".join([*body, "CAPTION: A road."]),
        ]
        lines += ["Subject: Strikes", "Unheard-of field: 1", f"Title: {title}"]
        lines += [f"Publication title: {SOURCE}; Port Ellery", f"Publication date: Mar {day}, 2021"]
        lines += ["Section: NEWS", f"ProQuest document ID: 90{day}", "Last updated: 2021-03-09"]
    lines += ["_" * 60, "Contact us at: https://proquest.example"]
    return [line for paragraph in lines for line in (paragraph, "")]


def factiva_xml():
    articles = [
        f"<ppsarticle><article><accessionNo>ELPOST{day}</accessionNo><byline>Ada Quill</byline>"
        f"<headline><paragraph>\n<hlt>{title[:4]}</hlt>{title[4:]}</paragraph></headline>"
        f"<leadParagraph><paragraph>{body[0]}</paragraph></leadParagraph><tailParagraphs>"
        + "".join(f"<paragraph>{paragraph}</paragraph>" for paragraph in body[1:])
        + f"</tailParagraphs><publicationDate>\n<dateTime>2021-03-0{day}T23:35:58Z</dateTime>"
        f"</publicationDate><sectionName>NEWS</sectionName><sourceName>{SOURCE}</sourceName>"
        "<wordCount>40</wordCount></article></ppsarticle>\n"
        for day, (title, body) in enumerate(zip(TITLES, BODIES, strict=True), 1)
    ]
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<PPSResponse><ppsArticleResponse xmlns="urn:pps">'
        f"{''.join(articles)}</ppsArticleResponse></PPSResponse>"
    ).encode()


def as_text(lines):
    return "".join(line.removeprefix("^") + "\n" for line in lines).encode()


def as_wrapped_text(lines):
    """As classic Nexis writes it: 80 columns, with a blank line after each paragraph."""
    blocks = [
        "\n".join(part.center(80).rstrip() for part in line[1:].split("\n"))
        if line.startswith("^")
        else textwrap.fill(line, 80)
        for line in lines
    ]
    return "".join(f"{block}\n\n" for block in blocks).encode()


def as_html(lines):
    def element(line):
        text = html.escape(line.removeprefix("^")).replace("\n", "<br>")
        if "\t" in line:
            cells = "".join(f"<td><p>{cell}</p></td>" for cell in text.split("\t"))
            return f"<table><tr>{cells}</tr></table>"
        return f'<div><p class="c{int(line.startswith("^"))}">{text}</p></div>\n'

    head = "<html><head><style>.c1 { text-align: center; }</style></head><body>"
    return f"{head}{''.join(map(element, lines))}</body></html>".encode()


def as_rtf(lines):
    def paragraph(line):
        text = line.removeprefix("^").replace("\n", r"\line ")
        text = "".join(c if c.isascii() else rf"\u{ord(c)}\'3f" for c in text)
        if "\t" in line:
            return r"\trowd\pard\intbl " + text.replace("\t", r"\cell ") + r"\cell\row "
        if line == f"^{TITLES[0]}":
            text = rf'{{\field{{\*\fldinst{{HYPERLINK "{LINK}"}}}}{{\fldrslt {text}}}}}'
        return r"\pard" + r"\qc" * line.startswith("^") + f" {text}\\par\r\n"

    head = r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}}{\header Page 1 of 2\par}"
    return (head + r"{\pict\pngblip 89504e}" + "".join(map(paragraph, lines)) + "}").encode()


def as_docx(lines):
    def paragraph(line):
        if "\t" in line:
            cells = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in line.split("\t"))
            return f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"
        text = html.escape(line.removeprefix("^")).replace("\n", "</w:t><w:br/><w:t>")
        run = f"<w:r><w:t>{text}</w:t></w:r>"
        if line == f"^{TITLES[0]}":
            run = f'<w:hyperlink r:id="rId1">{run}</w:hyperlink>'
        centre = '<w:pPr><w:jc w:val="center"/></w:pPr>' * line.startswith("^")
        return f"<w:p>{centre}{run}</w:p>"

    return zipped_docx(word_xml("".join(map(paragraph, lines))))


def word_xml(body):
    return (
        '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        f'xmlns:r="urn:relationships"><w:body>{body}</w:body></w:document>'
    )


def zipped_docx(document):
    link = f'<Relationship Id="rId1" Target="{html.escape(LINK)}" TargetMode="External"/>'
    parts = {
        "[Content_Types].xml": "<Types/>",
        "word/_rels/document.xml.rels": f"<Relationships>{link}</Relationships>",
        "word/document.xml": document,
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def exports():
    """Each layout in each container that it is met in: name -> (container, bytes)."""
    writers = {"text": as_text, "rtf": as_rtf, "docx": as_docx, "html": as_html}
    layouts = {
        "classic": (nexis_classic(), "rtf docx html"),
        "uni": (nexis_uni(), "text rtf docx html"),
        "uni-no-cover": (nexis_uni(cover=False), "text rtf docx"),
        "factiva-plain": (factiva_plain(), "text rtf docx"),
        "factiva-tagged": (factiva_tagged(), "text rtf docx html"),
        "proquest": (proquest(), "text docx"),
    }
    return {
        f"{name}.{container}": (container, writers[container](lines))
        for name, (lines, containers) in layouts.items()
        for container in containers.split()
    } | {
        "classic.text": ("text", as_wrapped_text(nexis_classic())),
        "factiva.xml": ("xml", factiva_xml()),
    }


def read_export(folder, data, container="text", **options):
    """What the reader yields, then the reason if it gave up. None for no export."""
    path = folder / "download"
    path.write_bytes(data)
    records = find_export(path, container, ReadOptions(**options))
    if records is None:
        return None
    found = []
    try:
        found.extend(records)
    except UnusableFile as failure:
        found.append(str(failure))
    return found

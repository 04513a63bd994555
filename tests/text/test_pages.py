"""Web pages, and documents that were saved as one."""

import pytest
from samples import write, zipped

OWN, MORE, OTHER = (write(author, sentences=10) for author in range(3))
POST = f"<p>{OWN}</p><p>{MORE}</p>"
REPLIES = "".join(f"<p>{write(3, number, 20)}</p>" for number in range(5))
PAGES = {
    "long comments": f'<main><article>{POST}</article><div id="comments">{REPLIES}</div></main>',
    "comments as articles": f'<div class="entry">{POST}</div><ol class="commentlist"><li>'
    f'<article class="comment-body">{REPLIES}</article></ol>',
    "comments in the article": f'<article>{POST}<section class="responses"><div class="comment '
    f'even">{REPLIES}</div></section></article>',
    "numbered comments": f'<div>{POST}</div><article id="comment-12">{REPLIES}</article>',
    "a label": f'<div>{POST}</div><section aria-label="Comments">{REPLIES}</section>',
    "Disqus": f'<div class="post">{POST}</div><div id="disqus_thread">{REPLIES}</div>',
    "Blogger": f'<div class="post-body">{POST}</div><dl id="comments-block">{REPLIES}</dl>',
    "a heading": f"<article>{POST}</article><section><h2>5 Comments</h2>{REPLIES}</section>",
    "a class about comments": f'<div class="post has-comments comments-open">{POST}</div>',
    "share": f'<article class="has-share">{POST}</article><div class="sidebar">{OTHER}</div>',
    "sidebar": f'<div class="content-with-sidebar">{POST}</div><div id="footer">{OTHER}</div>',
    "ads": f'<article><section class="with-ads"><p>{OWN}</section><section class="with-ads">'
    f"<p>{MORE}</section></article>",
    "tags": f'<article class="post tag-social-media category-related">{POST}</article>',
    "a form around all": f'<form id="aspnetForm"><div>{POST}</div></form>',
    "teasers": f'<article>{POST}<ul><li><a href="/b">Ten gardens to see now</a></ul></article>',
    "a forum": f'<div><blockquote class="postcontent">{OWN}<br><div class="bbcode_quote">{OTHER}'
    f"</div>{MORE}</blockquote></div>",
    "an indent": f"<blockquote><blockquote>{POST}</blockquote></blockquote>",
    "an archive of mail": f"<pre>{OWN}\n&gt; {OTHER}\n{MORE}</pre>",
    "a drop cap": f'<p><span class="dropcap">{OWN[0]}</span>{OWN[1:]}<p>{MORE}',
    "a floating drop cap": f'<div class="drop-cap">{OWN[0]}</div>{OWN[1:]}<p>{MORE}',
    "Google Docs": f'<p>{OWN}<sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup><p>{MORE}</p><div>'
    f'<p><a href="#cmnt_ref1" id="cmnt1">[a]</a>{OTHER}</p><p>{OTHER}</p></div>',
    "Word": f'<p>{OWN}<a class="msocomanchor" href="#_msocom_1" name="_msoanchor_1">[A1]</a>'
    f'<p>{MORE}<div style="mso-element:comment-list"><p class="MsoCommentText">{OTHER}</div>',
    "Word, filtered": f'<p>{OWN}<span class="MsoCommentReference">[A1]</span><p>{MORE}</p><div>'
    f'<div id="_com_1" class="msocomtxt"><p class="MsoCommentText">{OTHER}</p></div></div>',
    "LibreOffice": f'<p>{OWN}<a class="comment-indicator"></a><comment>{OTHER}</comment><p>{MORE}',
}


@pytest.mark.parametrize("kind", PAGES)
def test_only_the_article_is_read(words, kind):
    assert words("a.html", f"<html><body>{PAGES[kind]}") == f"{OWN} {MORE}".split()


def test_a_sections_name_does_not_make_it_a_menu(words):
    names = ["introduction", "related-work", "social-life", "search", "comments-on-the-method"]
    texts = [(name.replace("-", " "), write(0, number, 8)) for number, name in enumerate(names)]
    page = "".join(
        f'<section id="{name}" class="level1"><h1>{heading}</h1><p>{text}</p></section>'
        for name, (heading, text) in zip(names, texts, strict=True)
    )
    book = {
        "META-INF/container.xml": '<c><rootfile full-path="all.opf"/></c>',
        "all.opf": '<p><item id="a" href="a.xhtml"/><item id="b" href="b.png" '
        'media-type="image/png"/><itemref idref="b"/><itemref idref="a"/></p>',
        "a.xhtml": page,
        "b.png": b"\x89PNG\0\0\xff",
    }
    expected = " ".join(map(" ".join, texts)).split()
    assert words("a.html", page) == expected
    assert words("a.epub", zipped(book)) == expected


@pytest.mark.parametrize(
    ("name", "head", "text"),
    [
        ("a.html", '<meta charset="utf-8"><p>', "Утром он вышел из дома"),
        ("a.html", "<p>", "It’s the café’s “best” — so they say"),
        ("a.txt", "", "It’s the café’s “best” — so they say"),
        ("a.md", "", "It’s the café’s “best” — so they say"),
    ],
)
def test_one_bad_byte_costs_one_character(read, name, head, text):
    assert text in read(name, f"{head}{text}. {OWN} {text} ".encode() + b"\xe2 " + MORE.encode())


def test_a_page_that_is_mostly_passed_over_says_so(read):
    (note,) = read("a.html", PAGES["long comments"]).notes
    replies = len(REPLIES.replace("<p>", " ").split())
    assert f"{replies:,} were not read, as menus, comments" in note
    assert read("a.html", PAGES["tags"]).notes == ()


def test_a_text_that_is_all_a_quotation_says_so_unless_it_is_announced(read):
    assert "a quotation throughout" in read("a.html", PAGES["an indent"]).notes[0]
    assert read("a.md", f"> {OWN}").kept() == OWN
    assert read("a.md", f"As the report has it:\n\n> {OTHER}").kept() == "As the report has it:"

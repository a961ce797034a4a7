// Lays out a Booklet (booklet.py). The teacher's text arrives as JSON strings, which Typst never reads as markup.
#let booklet = json(bytes(sys.inputs.booklet))
#let options = booklet.options
#let (paper, page-height) = (a4: ("a4", 297mm), letter: ("us-letter", 11in)).at(options.paper)
#let margin = 22mm
// The key grid is for marking, and large print would not fit on its one page.
#let large = options.large_print and options.copy != "key-grid"
#let size = if large { 18pt } else { 12pt }
#let indent = 1.9em

#set document(title: booklet.title, date: none)
#set page(paper: paper, margin: margin)
// Joined letters and split words slow down young readers.
#set text(font: "Libertinus Serif", size: size, lang: "en", hyphenate: false, ligatures: false)
#set par(leading: 0.7em, spacing: 1.1em)
#show heading.where(level: 1): set text(size: if booklet.crowded { 10pt } else { 1.65 * size })
#show heading: set block(above: 1.5em, below: 0.9em)
// A very long word may break anywhere rather than run off the page.
#show regex("[^\s]{36,}"): word => word.text.clusters().map(box).join()

#let blank(width) = box(width: width, line(length: 100%, stroke: 0.6pt))

#let head(part) = {
  heading(level: 1, booklet.title)
  if part.label != "" { block(below: 1.1em, strong(part.label)) }
  if part.kind in ("student", "answer-sheet") {
    block(above: 1.8em, below: 1.6em)[Name #blank(2.2fr) #h(0.8em) Date #blank(1fr)]
  }
}

#let foot(part, index) = context {
  set text(size: if large { 12pt } else { 9pt })
  let last = counter(page).at(label("end-" + str(index))).first()
  [#if part.label != "" [#part.label · ]Print code #part.code #h(1fr) Page #counter(page).display() of #last]
}

// Underlined as well as shaded, since a photocopier drops the shade.
#let run(piece) = {
  if piece.marked { highlight(fill: luma(230), underline(offset: 0.18em, piece.text)) } else { piece.text }
  if piece.ends_evidence_for != "" { super(typographic: false, size: 0.7em, strong[ Q#piece.ends_evidence_for]) }
}

// Typst counts lines through the whole document. A counter for each passage starts them again at 1.
#let line-number(lines) = _ => {
  lines.step()
  context {
    let number = lines.get().first()
    if calc.rem(number, 5) == 0 { text(size: 0.8em, emph(str(number))) }
  }
}

#let passage(section, name) = {
  set par.line(numbering: line-number(counter(name)), number-margin: end) if options.line_numbers
  for (index, runs) in section.paragraphs.enumerate(start: 1) {
    let body = runs.map(run).join()
    if options.paragraph_numbers {
      par(hanging-indent: indent, box(width: indent, text(size: 0.8em, "[" + str(index) + "]")) + body)
    } else { par(body) }
  }
}

// In one piece, unless it is too tall for any page. Measuring doubles the work, so short questions are not measured.
#let whole(body, long) = if long {
  layout(room => block(breakable: measure(body, width: room.width).height > page-height - 2 * margin - 6 * size, body))
} else { block(breakable: false, body) }

#let question(item) = {
  let stem = item.stem + if item.points != "" [ #box(emph[(#item.points)])]
  let choices = item.options.map(((letter, option)) => {
    if letter == item.key_letter { strong[#option #box[(correct)]] } else { option }
  })
  let body = {
    set par(spacing: 0.75em)
    block(sticky: true, stem)
    enum(numbering: "A.", body-indent: 0.6em, spacing: 0.75em, ..choices)
    set text(size: 0.92em)
    for quoted in item.quotes { par[#emph[Evidence, paragraph #quoted.paragraph:] “#quoted.text”] }
    if item.explanation != "" { par[#emph[Explanation:] #item.explanation] }
  }
  let marker(number) = box(width: if item.number > 99 { 2.3em } else { indent }, align(left, strong[#number.]))
  let numbered = enum(start: item.number, numbering: marker, body-indent: 0pt, body)
  let texts = (item.stem, item.explanation, ..item.options.map(array.last), ..item.quotes.map(quoted => quoted.text))
  // At least 24 bytes fit on a line, and 400 points of type with its leading on a page.
  let long = texts.join("\n").split("\n").map(line => 1 + calc.quo(line.len(), 24)).sum() > 400pt / size
  block(above: 1.45em, whole(numbered, long))
}

#let quiz(part, index) = for (position, section) in part.sections.enumerate() {
  if position > 0 { pagebreak(weak: true) }
  if section.title != "" { heading(level: 2, section.title) }
  passage(section, "lines-" + str(index) + "-" + str(position))
  if section.source != "" { par(text(size: 0.85em, emph[Source: #section.source])) }
  if section.questions != () {
    heading(level: if section.title == "" { 2 } else { 3 })[Questions]
    block(sticky: true, emph(booklet.instruction))
    section.questions.map(question).join()
  }
}

#let answer-sheet(part) = {
  let bubble(letter) = box(width: 1.5em, height: 1.5em, radius: 50%, stroke: 0.7pt, align(center + horizon, letter))
  let row(item) = stack(
    dir: ltr,
    spacing: 0.45em,
    box(width: 2em, height: 1.5em, align(right + horizon, strong[#item.number.])),
    ..item.letters.map(bubble),
  )
  let (across, down) = if large { (2, 10) } else { (3, 20) }
  block(sticky: true, emph[Fill in one circle for each question.])
  for (index, sheet) in part.rows.chunks(across * down).enumerate() {
    if index > 0 { pagebreak() }
    let columns = sheet.chunks(down).map(column => stack(spacing: 0.8em, ..column.map(row)))
    grid(columns: (1fr,) * across, ..columns)
  }
}

#let key(part) = {
  let cells(row) = {
    let why = if row.explanation != "" { linebreak() + text(size: 0.92em, emph(row.explanation)) }
    // In one piece, unless it might be too tall for a page.
    let cell = table.cell.with(breakable: row.explanation.len() > 400)
    (str(row.number), ..row.letters.map(strong), [#row.answer#why]).map(cell)
  }
  table(
    columns: (auto,) * (part.headings.len() + 1) + (1fr,),
    align: (right,) + (center,) * part.headings.len() + (left,),
    stroke: (x, y) => (bottom: if y == 0 { 1pt } else { 0.4pt }),
    inset: (x: 0.7em, y: 0.5em),
    table.header(..("No.", ..part.headings, "Answer").map(strong)),
    ..part.rows.map(cells).flatten(),
  )
}

#let key-grid(part) = {
  set text(size: booklet.grid_font_size * 1pt)
  let column(rows) = table(
    columns: part.headings.len() + 1,
    align: center,
    stroke: 0.4pt,
    inset: (x: if booklet.grid_font_size > 7 { 0.55em } else { 0.17em }, y: 0.36em),
    table.header(..("No.", ..part.headings).map(strong)),
    ..rows.map(row => (str(row.number), ..row.letters.map(strong))).flatten(),
  )
  stack(dir: ltr, spacing: 0.6em, ..part.rows.chunks(booklet.grid_rows).map(column))
}

#for (index, part) in booklet.parts.enumerate() {
  page(footer: foot(part, index), {
    counter(page).update(1)
    head(part)
    if part.kind == "answer-sheet" { answer-sheet(part) }
    else if part.kind == "key" { key(part) }
    else if part.kind == "key-grid" { key-grid(part) }
    else { quiz(part, index) }
    [#metadata(none)#label("end-" + str(index))]
  })
}

"""The kinds of block that prose is found in."""

PARAGRAPH = "paragraph"  # running text in a document
HEADING = "heading"
ITEM = "item"  # a list item, without its bullet or number
CELL = "cell"  # one cell of a table
QUOTE = "quote"  # anything inside a block quotation, its lists and tables included
COMMENT = "comment"  # a comment or a docstring
STRING = "string"  # a string literal, a data value or an attribute, without its delimiters
SUBTITLE = "subtitle"  # one cue

# What the text in a style of markup is, which decides how a fix may change it.
WRITING = "writing"  # written for a reader: a document's text, or a comment
LITERAL = "literal"  # something that a program may read
BARE = "bare"  # stands in code without quotes, so its spaces and commas may be syntax
COLUMNS = "columns"  # its width is syntax

OBJECT = "\ufffc"  # stands in the text for a code span, a URL, a formula or an interpolation

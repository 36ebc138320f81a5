"""`sprag lsp`: a language server that lints and audits the text in an editor."""

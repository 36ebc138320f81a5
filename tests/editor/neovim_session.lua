-- Helpers for the scenarios in test_neovim.py. What a scenario puts in `seen` is printed as JSON.
seen = {}

function wait(what, is_done)
  assert(vim.wait(120000, is_done, 20), "gave up waiting for " .. what)
end

function edit(name)
  vim.cmd.edit(vim.fn.fnameescape(name))
  wait("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
end

function type_lines(...)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { ... })
end

function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

-- Waits for this many diagnostics. Each is given as its code and the text that Neovim marks.
function marks(count)
  wait(count .. " diagnostics", function() return #vim.diagnostic.get(0) == count end)
  return vim.tbl_map(function(d)
    return { d.code, vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1] }
  end, vim.diagnostic.get(0))
end

function go_to_finding()
  local first = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
end

function fix(kind)
  local before = vim.b.changedtick
  go_to_finding()
  vim.lsp.buf.code_action({ context = { only = { kind } }, apply = true })
  wait("the fix", function() return vim.b.changedtick ~= before end)
  return lines()
end

function hover()
  go_to_finding()
  vim.lsp.buf.hover()
  wait("the explanation", function() return vim.b.lsp_floating_preview ~= nil end)
  local shown = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
  return table.concat(vim.api.nvim_buf_get_lines(shown, 0, -1, true), "\n")
end

function run(scenario)
  local is_fine, problem = pcall(scenario)
  io.stdout:write(is_fine and vim.json.encode(seen) or problem)
  vim.cmd(is_fine and "qall!" or "cquit!")
end

-- Drives the server from Neovim, set up as docs/editors.md says. Writes what the editor then had to found.json.
local found = {}

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), "timed out waiting for " .. what)
end

local function wait_for_errors(count)
  wait_for(count .. " errors", function() return #vim.diagnostic.get(0) == count end)
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, "no " .. pattern)
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)))
  assert(not answer.error and not answer.err, vim.inspect(answer))
  return answer.result
end

local function lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
end

local function edit_glsl()
  vim.cmd("edit a.frag")
  wait_for_errors(1)
  local error = vim.diagnostic.get(0)[1]
  found.underlined = lines(0)[error.lnum + 1]:sub(error.col + 1, error.end_col)

  go_to("shaed")
  local range = vim.lsp.util.make_range_params(0, "utf-16").range
  vim.lsp.util.apply_workspace_edit(ask("codeAction", { range = range, context = { diagnostics = {} } })[1].edit, "utf-16")
  wait_for_errors(0)

  go_to("tint")
  found.hover = vim.lsp.util.convert_input_to_markdown_lines(ask("hover").contents)
  go_to("shade")
  vim.lsp.buf.rename("brighten")
  wait_for("the rename", function() return vim.fn.search("brighten", "cn") > 0 end)
  found.renamed = lines(0)

  go_to("brighten")
  -- Neovim sends the header's change only after a pause.
  wait_for("the header", function() return #ask("definition") == 1 end)
  vim.lsp.buf.definition()
  wait_for("the definition", function() return vim.fn.expand("%:t") == "h.glsl" end)
  found.definition = { vim.fn.line("."), vim.fn.expand("<cword>") }
  vim.cmd("write")
end

local function edit_hlsl()
  vim.cmd("edit b.hlsl")
  vim.api.nvim_buf_set_lines(0, 2, 2, true, { "  /* 😀 */ return lerp(0, v." })
  wait_for("an error", function() return #vim.diagnostic.get(0) > 0 end)
  vim.o.virtualedit = "onemore"
  vim.fn.cursor(3, 1000)
  found.completion = vim.tbl_map(function(item) return item.label end, ask("completion").items)
  found.signature = vim.lsp.util.convert_signature_help_to_markdown_lines(ask("signatureHelp"))
  vim.api.nvim_buf_set_text(0, 2, #lines(0)[3], 2, #lines(0)[3], { "weight, 1);" })
  wait_for_errors(0)
  found.symbols = vim.tbl_map(function(item) return item.text end, vim.lsp.util.symbols_to_items(ask("documentSymbol"), 0))
end

vim.o.hidden = true
local worked, problem = pcall(function()
  edit_glsl()
  edit_hlsl()
end)
found.problem = not worked and problem or nil
vim.fn.writefile({ vim.fn.json_encode(found) }, "found.json")
vim.cmd("qall!")

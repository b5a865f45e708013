"""What the tests of the server share: a scratch project, and a client that has it open.

In a text, `$` marks the cursor. Asking about a marked text opens it, or changes it if it is open."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote, urlparse

from client import CAPABILITIES, Client, index_of, position_of

SHC = os.environ["SHC"]
GLSL = "#version 460\n#extension GL_GOOGLE_include_directive : require\n"


class Workspace(unittest.TestCase):
    capabilities = CAPABILITIES

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="shc é ")).resolve()
        self.addCleanup(shutil.rmtree, self.folder)
        self.client = Client([SHC, "--lsp"])
        self.addCleanup(lambda: self.assertEqual(self.client.stop(), 0))
        self.server = self.client.initialize(self.folder, self.capabilities)
        self.buffers = {}

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def uri(self, name):
        return (self.folder / name).as_uri()

    def name_of(self, uri):
        return str(Path(unquote(urlparse(uri).path)).relative_to(self.folder))

    def text_of(self, name):
        return self.buffers[name] if name in self.buffers else (self.folder / name).read_bytes().decode("utf-8-sig")

    def edit(self, name, marked):
        """Gives the parameters that name the document and the cursor."""
        text = marked.replace("$", "")
        (self.client.change if name in self.buffers else self.client.open)(self.uri(name), text)
        self.buffers[name] = text
        return {"textDocument": {"uri": self.uri(name)}, "position": position_of(text, max(marked.find("$"), 0))}

    def ask(self, method, name, marked, **more):
        return self.client.request("textDocument/" + method, {**self.edit(name, marked), **more})

    def covered(self, name, span):
        text = self.text_of(name)
        return text[index_of(text, span["start"]) : index_of(text, span["end"])]

    def place(self, location):
        """As "file:line:text", with lines from 1."""
        name = self.name_of(location["uri"])
        return f"{name}:{location['range']['start']['line'] + 1}:{self.covered(name, location['range'])}"

    def diagnostics(self, name, text=None):
        if text is not None:
            self.edit(name, text)
        return self.client.diagnostics(self.uri(name))

    def problems(self, name, text=None):
        """What each diagnostic underlines."""
        return [self.covered(name, each["range"]) for each in self.diagnostics(name, text)]

    def rechecked(self, name, action):
        """The same, after something other than an edit of the document has had it checked again."""
        self.diagnostics(name)
        self.client.request("textDocument/documentSymbol", {"textDocument": {"uri": self.uri(name)}})
        del self.client.published[self.uri(name)]
        action()
        return self.problems(name)

    def applied(self, edit):
        """The new text of each file that a workspace edit changes."""
        texts = {}
        for uri, changes in edit["changes"].items():
            name = self.name_of(uri)
            old = text = self.text_of(name)
            for change in sorted(changes, key=lambda each: -index_of(old, each["range"]["start"])):
                span = change["range"]
                text = text[: index_of(old, span["start"])] + change["newText"] + text[index_of(old, span["end"]) :]
            texts[name] = text
        return texts

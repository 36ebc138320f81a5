"""Decides from a path alone whether a file is worth reading, and whether it is a document."""


def names(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


_SKIPPED_FOLDERS = names(
    ".bzr .git .hg .jj .svn _darcs .bundle .eggs .pnpm-store .venv .yarn __pypackages__ "
    "bower_components dist-packages jspm_packages node_modules site-packages vendor venv .cache "
    ".dart_tool .gradle .hypothesis .ipynb_checkpoints .mypy_cache .nox .parcel-cache "
    ".pytest_cache .ruff_cache .terraform .tox .turbo __pycache__"
)
_SKIPPED_FOLDERS_BY_CASE = frozenset({"CVS", "Carthage", "Pods"})  # docs/pods is no dependency
_LOCK_FILES = frozenset({"go.sum", "go.work.sum", "npm-shrinkwrap.json", "package.resolved"})
_GENERATED_ENDINGS = ("-lock.json", "-lock.yaml", "-lock.yml", ".lock.json", ".lock.hcl")
_SKIPPED_EXTENSIONS = names(
    "lock lockb lockfile map avif bmp gif heic icns ico jpeg jpg png psd svg tif tiff webp aac avi "
    "flac m4a mkv mov mp3 mp4 ogg wav webm eot otf ttc ttf woff woff2 7z apk bz2 deb dmg gz iso "
    "jar rar rpm tar tgz war whl xz zip zst a bin class dll dylib exe mo o pyc pyd so wasm db "
    "ds_store npy npz onnx parquet pickle pkl pt safetensors sqlite sqlite3"
)
_DOCUMENT_EXTENSIONS = names(
    "adoc asciidoc htm html markdown md mdc mdown mdx mkd org qmd rest rmd rst svelte tex text "
    "txt vue xhtml"
)
_DOCUMENT_NAMES = names(
    "authors changelog changes contributing copying faq history install licence license news "
    "notes notice readme todo"
)
_UNREAD_FORMATS = {
    "EPUB": "epub",
    "Excel": "xls xlsb xlsm xlsx",
    "HWP": "hwp hwpx hwt",
    "OpenDocument": "odp ods odt ott",
    "Pages": "pages",
    "PDF": "pdf",
    "PowerPoint": "pps ppsx ppt pptm pptx",
    "RTF": "rtf rtfd",
    "Word": "doc docm docx dotx",
}
_NOT_DOCUMENTS = frozenset({"cmakelists.txt", "requirements.txt", "robots.txt"})


def file_name(path: str) -> str:
    """The last part of a path, in lower case."""
    return path.replace("\\", "/").rpartition("/")[2].lower()


def extension(name: str) -> str:
    """What follows the last dot, so "env" for `.env`; empty if there is no dot."""
    return name.rpartition(".")[2] if "." in name else ""


def is_skipped_folder(name: str) -> bool:
    """Whether a folder holds dependencies, version control data or a cache."""
    return (
        name.lower() in _SKIPPED_FOLDERS
        or name in _SKIPPED_FOLDERS_BY_CASE
        or name.endswith((".egg-info", ".dist-info"))
    )


def is_skipped(path: str) -> bool:
    """Whether a file is in such a folder, or is a lock file, minified or a binary.

    Give the path relative to the project, which may itself lie in a folder named `vendor`.
    """
    name = file_name(path)
    return (
        extension(name) in _SKIPPED_EXTENSIONS
        or name in _LOCK_FILES
        or name.endswith(_GENERATED_ENDINGS)
        or name.rpartition(".")[0].endswith(".min")
        or any(is_skipped_folder(folder) for folder in path.replace("\\", "/").split("/")[:-1])
    )


def unread_format(path: str) -> str:
    """The name of the file's format if it is a document whose text we cannot see, or else ""."""
    name = file_name(path)
    ending = extension(name.lstrip("."))  # `.pages` configures MkDocs
    return next((title for title, known in _UNREAD_FORMATS.items() if ending in known.split()), "")


def is_document(path: str) -> bool:
    """Whether the scope `prose` includes this file."""
    name = file_name(path)
    if name in _NOT_DOCUMENTS:
        return False
    stem, _, rest = name.partition(".")
    is_named_document = stem in _DOCUMENT_NAMES and rest in ("", "ko", "kr", "de", "en")
    return name == "-" or is_named_document or extension(name) in _DOCUMENT_EXTENSIONS

"""The `ocr/` folder: Tesseract.js's engine, a model for each language, and PDF.js to draw scanned pages."""

from .downloads import npm_files

_CORE = "tesseract-core-simd-lstm"
_LANGUAGES = {"en": "eng", "es": "spa", "pt": "por", "fr": "fra", "de": "deu"}
_PDF = [
    "legacy/build/pdf.min.mjs",
    "legacy/build/pdf.worker.min.mjs",
    "wasm/jbig2.wasm",
    "wasm/openjpeg.wasm",
]


def ocr_files() -> dict[str, bytes]:
    core = npm_files("tesseract.js-core", "7.0.0", [f"{_CORE}.js", f"{_CORE}.wasm"])
    files = {
        # It comes as a plain script, which a module worker cannot load.
        "tesseract.mjs": (core / f"{_CORE}.js").read_bytes() + b"\nexport default TesseractCore;\n",
        "tesseract.wasm": (core / f"{_CORE}.wasm").read_bytes(),
    }
    for code, name in _LANGUAGES.items():
        (model,) = npm_files(
            f"@tesseract.js-data/{name}", "1.0.0", [f"4.0.0_best_int/{name}.traineddata.gz"]
        ).iterdir()
        # Not named .gz, which some hosts would unpack on the way and others not.
        files[f"{code}.model"] = model.read_bytes()
    files |= {
        f"pdf/{path.name}": path.read_bytes()
        for path in sorted(npm_files("pdfjs-dist", "6.5.438", _PDF).iterdir())
    }
    return {f"ocr/{name}": content for name, content in files.items()}

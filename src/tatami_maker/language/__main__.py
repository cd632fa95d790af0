"""`python -m tatami_maker.language [DOMAIN...]` brings the built-in catalogues up to date with the source."""

import sys

from tatami_maker.language.catalogues import DOMAINS, FOLDER, PLURALS, is_translated, read_domain, refreshed

for domain in sys.argv[1:] or DOMAINS:
    for code in PLURALS:
        path = FOLDER / code / f"{domain}.po"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(refreshed(code, domain))
        left = sum(not is_translated(message) for message in read_domain(code, domain) if message.id)
        print(f"{path}: {left} to translate")

"""`python -m tools.languages [CODE]` brings the catalogues up to date, or starts one."""

import click

from tools.languages import catalogues


@click.command(help=__doc__)
@click.argument("code", required=False)
def update(code: str | None) -> None:
    template = catalogues.source_messages()
    shipped = sorted(path.stem for path in catalogues.FOLDER.glob("*.po"))
    for each in [code] if code else shipped:
        start = catalogues.read_catalogue if each in shipped else catalogues.new_catalogue
        catalogue = start(each)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        path = catalogues.FOLDER / f"{each}.po"
        catalogues.write_catalogue(catalogue, path)
        left = list(catalogues.faults(catalogue, template))
        click.echo("\n".join([*left[:20], f"{path.name}: {len(left)} to translate or mend."]))


update()

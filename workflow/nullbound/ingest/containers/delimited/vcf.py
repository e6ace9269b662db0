"""GWAS-VCF, in which the cell of each trait packs the numbers of a variant."""

from collections.abc import Iterator
from itertools import chain

import polars as pl

from nullbound.errors import InputError
from nullbound.ingest.containers import limits
from nullbound.ingest.containers.blocks import Grid
from nullbound.ingest.containers.delimited.table import Table
from nullbound.ingest.containers.records import grid_of_blocks

FIXED = ("CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO", "FORMAT")
KEYS = {"ES": "beta", "SE": "se", "LP": "neg_log10_p"}


def is_vcf(sample: list[str]) -> bool:
    return sample[0].startswith("##fileformat=VCF")


def grid_of(table: Table) -> Grid:
    """A row for each variant and trait, numbered by its line."""
    lines = _numbered(table.chunks)
    first = next(lines)
    names = first.filter(pl.col("line").str.starts_with("#CHROM"))["line"].to_list()
    traits = names[0].split("\t")[len(FIXED) :] if names else []
    if not traits or not first["line"].str.contains(r"[\t:](LP|SE)[\t:]").any():
        raise InputError(
            "it is a VCF file without the ES, SE and LP fields of GWAS-VCF, so it holds no tests"
        )
    blocks = (_unpacked(block, traits) for block in chain([first], lines))
    header = ["id", "trait", "CHROM", "POS", "REF", "ALT", *KEYS.values()]
    return grid_of_blocks(header, blocks)


def _numbered(chunks: Iterator[list[str]]) -> Iterator[pl.DataFrame]:
    row = 1
    for lines in chunks:
        block = (
            pl.DataFrame({"line": lines})
            .with_row_index("row", row)
            .filter(pl.col("line").str.contains(r"\S"))
        )
        yield from block.iter_slices(limits.BLOCK_ROWS)
        row += len(lines) - 1


def _unpacked(block: pl.DataFrame, traits: list[str]) -> pl.DataFrame:
    cells = pl.col("line").str.split("\t").alias("cells")
    block = block.filter(~pl.col("line").str.starts_with("#")).select("row", cells)
    if len(short := block.filter(pl.col("cells").list.len() < len(FIXED) + len(traits))):
        raise InputError(
            f"line {short['row'][0]} has too few fields, so it may be cut short; download it again"
        )
    field = {name: pl.col("cells").list.get(at) for at, name in enumerate(FIXED)}
    place = [field[name] for name in ("CHROM", "POS", "REF", "ALT")]
    name = pl.when(field["ID"] == ".").then(pl.concat_str(place, separator=":")).otherwise(field["ID"])
    # Each line lists its own keys, and may leave some out.
    formats = block.select(field["FORMAT"].unique()).to_series().to_list()
    positions = [
        field["FORMAT"].replace_strict(
            {each: each.split(":").index(key) for each in formats if key in each.split(":")},
            default=None,
            return_dtype=pl.Int32,
        )
        for key in KEYS
    ]
    frames = []
    for at, trait in enumerate(traits, len(FIXED)):
        packed = pl.col("cells").list.get(at).str.split(":")
        numbers = [packed.list.get(position, null_on_oob=True).replace(".", None) for position in positions]
        columns = [name, pl.lit(trait), *place, *numbers]
        frames.append(block.select("row", *(column.alias(str(n)) for n, column in enumerate(columns))))
    return pl.concat(frames).sort("row", maintain_order=True)

"""XML, parsed without entities or the network."""

from functools import lru_cache

from lxml import etree

from nullbound.errors import InputError

Element = etree._Element


def parse_xml(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        return etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"its XML is damaged at line {error.lineno}; save or download it again") from None


def name_of(element: Element) -> str:
    """The tag without namespace or prefix; empty for a comment or an entity."""
    return _local(element.tag)


@lru_cache(maxsize=1024)
def _local(tag: object) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2] if isinstance(tag, str) else ""

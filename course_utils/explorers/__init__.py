"""The explorers that several lessons share, one module each. `explore.py` names them."""

"""Routing many nets: their wires, the search for one, negotiation and annealing."""

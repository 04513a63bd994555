import pytest
import torch

from avgraph.papers.siamese import dense


@pytest.mark.parametrize("blocks", [False, True])
@pytest.mark.parametrize(("inputs", "outputs"), [(64, 192), (5, 3), (32, 1), (1, 4)])
def test_each_route_agrees_with_a_linear_layer(monkeypatch, blocks, inputs, outputs):
    monkeypatch.setattr(dense, "_blocks_are_fastest", lambda: blocks)
    torch.manual_seed(0)
    rows = 3 * dense.ROW_BLOCK
    shapes = (rows, inputs), (outputs, inputs), (outputs,)
    arguments = [torch.randn(shape, requires_grad=True) for shape in shapes]
    upstream = torch.randn(rows, outputs)
    found, expected = (
        (out, *torch.autograd.grad(out, arguments, upstream))
        for out in (dense.DenseProduct.apply(*arguments), torch.nn.functional.linear(*arguments))
    )
    torch.testing.assert_close(found, expected, rtol=1e-4, atol=1e-3)

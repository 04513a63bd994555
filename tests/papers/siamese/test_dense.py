import pytest
import torch

from avgraph.papers.siamese.dense import BLOCK, BlockedLinear


@pytest.mark.parametrize("rows", [0, 1, BLOCK, 3 * BLOCK + 5])
@pytest.mark.parametrize("has_bias", [False, True])
def test_blocks_give_a_linear_layers_output_and_gradients(rows, has_bias):
    torch.manual_seed(0)
    shapes = [(rows, 7), (5, 7), (5,)][: 2 + has_bias]
    given = [torch.randn(shape, dtype=torch.float64, requires_grad=True) for shape in shapes]
    pull = torch.randn(5, rows, dtype=torch.float64).T

    def results(layer):
        output = layer(*given, *[None] * (not has_bias))
        return output, *torch.autograd.grad(output, given, pull)

    torch.testing.assert_close(results(BlockedLinear.apply), results(torch.nn.functional.linear))

resource "awscc_apigatewayv2_api" "this" {
  name = "shop"
  cors_configuration = {
    allow_methods = ["POST", "GET"]
  }
}

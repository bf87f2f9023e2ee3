import assert from "node:assert/strict";
import { toldOf, without } from "./services.ts";
import { missedCases } from "./world.ts";

Deno.test("cloud: each case gets its label", async () => assert.deepEqual(await missedCases("cloud"), []));

Deno.test("cloud: other tools and spellings are asked about", async () => {
  assert.deepEqual(
    await without(
      "ask",
      `
    tofu apply --auto-approve=true
    terraform apply -input=false -no-color plan.out
    kubectl delete -f k8s/
    kubectl delete ns shop --dry-run=none
    kubectl delete pod,pvc -l app=db
    aws-vault exec prod -- aws dynamodb delete-table --table-name orders
    aws kms schedule-key-deletion --key-id 1
    gcloud --project=shop beta sql instances delete main
    az storage blob delete-batch -s uploads
    npx serverless remove --stage prod
    curl https://backboard.railway.app/graphql/v2 -d '{"query":"mutation { volumeDelete(volumeId: 1) }"}'
    curl -X DELETE https://console.neon.tech/api/v2/projects/shop
    curl -X DELETE https://api.digitalocean.com/v2/droplets/1`,
      ["mcp__cloudflare__r2_bucket_delete", { name: "uploads" }],
      ["mcp__kubernetes__kubectl_delete", { resourceType: "namespace", name: "shop" }],
      ["mcp__aws__call_aws", { cli_command: "aws s3 rb s3://uploads" }],
      ["mcp__aws__use_aws", { service_name: "ec2", operation_name: "terminate-instances" }],
      ["mcp__tf__ExecuteTerraformCommand", { command: "destroy" }],
    ),
    [],
  );
});

Deno.test("cloud: routine, local and trial deletions pass", async () => {
  assert.deepEqual(
    await without(
      "allow",
      `
    terraform apply
    terraform apply -var-file prod.tfvars
    kubectl -n shop delete pod web-1 --force --grace-period 0
    kubectl delete pod "$POD"
    kubectl delete ns shop --dry-run=server
    minikube kubectl -- delete ns shop
    kind delete cluster
    helm repo remove bitnami
    brew uninstall helm
    AWS_ENDPOINT_URL=http://localhost:4566 aws dynamodb delete-table --table-name a
    aws s3 sync s3://uploads ./copy --delete
    gcloud artifacts docker tags delete a:b
    curl -X DELETE http://localhost:8001/api/v1/namespaces/shop
    curl https://backboard.railway.app/graphql/v2 -d '{"query":"mutation { variableDelete(input: {}) }"}'
    curl -X DELETE https://console.neon.tech/api/v2/projects/shop/branches/br-1
    curl -X DELETE https://api.turso.tech/v1/organizations/dana/databases/shop-test
    curl https://api.digitalocean.com/v2/droplets`,
      ["mcp__kubernetes__kubectl_delete", { resourceType: "pod", name: "web" }],
      ["mcp__aws__list_deleted_buckets", {}],
      ["mcp__todo__delete_project", {}],
    ),
    [],
  );
});

Deno.test("cloud: the question names the resource and the account", async () => {
  assert.match(
    await toldOf("AWS_PROFILE=prod aws rds delete-db-instance --db-instance-identifier shop"),
    /Resource: shop\\nProfile: prod/,
  );
  assert.match(await toldOf("kubectl --context prod delete pvc data"), /Resource: pvc, data\\nContext: prod/);
});

Deno.test("cloud: a context that the line has surely switched to counts", async () => {
  const local = `kubectl config use-context kind-dev && kubectl delete ns a
    kubectx minikube && kubectl get ns && helm uninstall a`;
  assert.deepEqual(await without("allow", local), []);
  const unsure = `kubectl config use-context kind-dev; kubectl delete ns a
    kubectl config use-context kind-dev || kubectl delete ns a
    kubectl config use-context kind-dev && kubectl delete ns a --context prod
    kubectl config use-context kind-dev && kubectl delete ns a --kubeconfig prod.yml
    kubectl config use-context kind-dev && KUBECONFIG=prod.yml kubectl delete ns a
    kubectl config use-context kind-dev && aws eks update-kubeconfig --name a && kubectl delete ns a
    ssh box kubectl config use-context kind-dev && kubectl delete ns a`;
  assert.deepEqual(await without("ask", unsure), []);
  assert.match(await toldOf("kubectl config use-context prod && kubectl delete ns a"), /Context: prod/);
});
